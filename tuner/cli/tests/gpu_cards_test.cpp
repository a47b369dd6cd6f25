// Several measuring workers, a problem that is too large, and failures that a resumed tune does not run again.
#include "tuner/cli/tests/examples.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

using GpuCards = GpuProject;

TEST_F(GpuCards, TwoWorkersShareOneSearchAndEachOutlivesItsFaults) {
  write(scale({"slow", "plain", "wrong", "trapping"}, {32, 64, 128, 256}));
  const Ending ending = shell("rooftune tune kernel.json --device 0,0 --json");
  EXPECT_THAT(ending.log, HasSubstr("tuning on 2 cards"));
  const Json result = document_of(ending).at("results").at(0);
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", 8}, {"wrong_answer", 4}, {"faulted", 4}}));
  EXPECT_EQ(result.at("winner").at("configuration").at("variant"), "plain");
  EXPECT_THAT(result.at("warnings").dump(), ::testing::Not(HasSubstr("another program")));
}

TEST_F(GpuCards, AProblemTooLargeForTheMemoryIsNamedAndTheOthersGoOn) {
  write(with(scale({"plain"}), R"("problems": [{"name": "huge", "n": 4000, "rows": 100000000},
                                               {"name": "small", "n": 4000, "rows": 1}],
                                  "buffers": {"input": {"shape": ["n * rows"]}})"));
  const Ending ending = shell("rooftune tune kernel.json --json");
  EXPECT_THAT(ending.log, AllOf(HasSubstr("scale/huge: The problem does not fit on this GPU"), HasSubstr("free")));
  const Json results = document_of(ending, 1).at("results");
  EXPECT_EQ(results.at(1).at("outcomes"), Json({{"correct", 1}}));
  EXPECT_EQ(rooftune("report").at("results").size(), 1);
}

TEST_F(GpuCards, AFaultIsRunAgainOnlyWithRetry) {
  tune(scale({"plain", "trapping"}));
  const Path journal = shelf() / "journal/scale.small.jsonl";
  const std::string first = read_file(journal);
  rooftune("tune kernel.json");
  EXPECT_EQ(read_file(journal), first);
  rooftune("tune kernel.json --retry");
  EXPECT_THAT(read_file(journal).substr(first.size()),
              AllOf(HasSubstr("trapping"), ::testing::Not(HasSubstr("plain"))));
}

}  // namespace
}  // namespace rooftune::testing
