// Stores that a pretended GPU filled, joined by the real program.
#include "tuner/cli/tests/project.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

using MergeCommand = Project;

TEST_F(MergeCommand, StoresCopiedFromOtherMachinesKeepTheCurrentWinnerAndTheirTrials) {
  pretend_gpu();
  write(pretended({10}));
  rooftune("tune kernel.json --store stale");
  write(pretended({30, 20}));
  rooftune("tune kernel.json --store current");
  ASSERT_EQ(shell("mkdir copies && mv stale current copies && rm measured").exit_code, 0);

  const Json merged = rooftune("merge copies/stale copies/current");
  ASSERT_EQ(merged.at("conflicts").size(), 1);
  EXPECT_EQ(merged.at("conflicts").at(0).at("rule"), "it is for the current sources, and the other is not");
  rooftune("check");
  EXPECT_THAT(shell("rooftune merge copies/current copies/stale").output,
              AllOf(HasSubstr("conflict: example-gpu: work/even"), HasSubstr("kept:  fate=passes microseconds=20"),
                    HasSubstr("other: fate=passes microseconds=10"), HasSubstr("0 files changed")));
  rooftune("tune kernel.json");
  EXPECT_FALSE(std::filesystem::exists(path("measured")));
}

TEST_F(MergeCommand, AStoreThatIsNotThereIsBadInput) {
  EXPECT_THAT(rooftune("merge absent", 2).at("error").get<std::string>(), HasSubstr("absent: does not exist"));
  EXPECT_FALSE(std::filesystem::exists(path("configs")));
}

using DamagedCache = Project;

TEST_F(DamagedCache, CostsOnlyCompilesAndLeavesTheWinnersAsTheyWere) {
  pretend_gpu();
  write(pretended({20, 10}));
  // A copy of the worker has a cache of its own, beside it.
  const Path worker = path("installation/libexec/rooftune/rooftune-worker");
  std::filesystem::remove(worker);
  std::filesystem::copy(programs_folder() / "pretending_worker", worker);
  const std::string tune = "rooftune tune kernel.json";
  ASSERT_EQ(shell(tune + " && cp -r configs before && rm -r configs/*/journal").exit_code, 0);
  int damaged = 0;
  for (auto [file, bytes] : files_under(path("installation/libexec/test-cache"))) {
    if (file.extension() != ".binary") continue;
    bytes[bytes.size() / 2] ^= 1;
    write_file(file, ++damaged % 2 == 0 ? bytes : bytes.substr(0, bytes.size() / 3));
  }
  EXPECT_GT(damaged, 1);
  const Ending ending = shell(tune + " && diff -r -x journal before configs");
  EXPECT_EQ(ending.exit_code, 0) << ending.log << ending.output;
}

}  // namespace
}  // namespace rooftune::testing
