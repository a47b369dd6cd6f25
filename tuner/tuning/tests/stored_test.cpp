#include "tuner/tuning/stored.h"

#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;

class Staleness : public PretendedGpu {
 public:
  Staleness() { tune(example); }

  [[nodiscard]] Entry stored(const StoreQuery& query) const {
    Catalog catalog;
    Compilers compilers(options.workers);
    return load_stored(query, catalog, compilers).entries.at(0);
  }

  [[nodiscard]] std::string stored_reason(const Path& store) const { return stored({.store = store}).stale_reason; }

  [[nodiscard]] Result result_after(const Example& edited) const {
    write_example(folder.path(), edited);
    return stored({.store = options.store}).result;
  }

  [[nodiscard]] std::string reason_after(const Example& edited) const {
    write_example(folder.path(), edited);
    return stored_reason(options.store);
  }

  [[nodiscard]] std::string reason_with_header(const std::string& text) const {
    Example edited = example;
    edited.files["factor.cuh"] = text;
    return reason_after(edited);
  }

  Example example = pretended({20, 10});
};

TEST_F(Staleness, EditsThatLeaveTheCodeAndLaunchAloneAreNotStale) {
  EXPECT_EQ(reason_after(example), "");
  EXPECT_EQ(reason_with_header("// The gain.\nconstexpr int factor = 1 + 1;\n"), "");
  EXPECT_EQ(reason_after(pretended({20, 10, 5})), "");
  EXPECT_EQ(reason_after(with(example, R"("description": "New", "knobs": {"unused": {"values": [0, 1]}})")), "");
}

TEST_F(Staleness, ACodeChangeInAnIncludedHeaderIsStaleUntilTheNextTune) {
  EXPECT_THAT(reason_with_header("constexpr int factor = 3;"), HasSubstr("so has its machine code"));
  rooftune::tune(options);
  EXPECT_EQ(stored_reason(options.store), "");
}

TEST_F(Staleness, TheReasonSaysWhatChanged) {
  EXPECT_THAT(reason_with_header("#error broken"), HasSubstr("no longer compiles"));
  EXPECT_THAT(reason_after(pretended({20})), HasSubstr("no longer in the space"));
  EXPECT_THAT(reason_after(with(example, R"("problems": [{"name": "even", "n": 128}])")),
              HasSubstr("fields have changed"));
  EXPECT_THAT(reason_after(with(example, R"("buffers": {"output": {"clear": true}})")), HasSubstr("launch"));
  std::filesystem::remove(path("kernel.json"));
  EXPECT_THAT(stored_reason(options.store), HasSubstr("kernel.json"));
}

TEST_F(Staleness, AChangeToTheReferenceAloneIsStale) {
  const Example edited = with(example, R"("reference": {"launches": [
    {"kernel": "work<errs>", "block": 64, "grid": 1, "args": ["output", 0]}]})");
  EXPECT_THAT(reason_after(edited), HasSubstr("reference"));
  EXPECT_THAT(reason_after(with(example, R"("reference": null)")), HasSubstr("reference"));
}

TEST_F(Staleness, AnEditThatChangesOnlyOtherSizesWithdrawsTheWinnerFromThem) {
  EXPECT_TRUE(result_after(with(example, R"("description": "New")")).winner.value().serves_other_sizes);
  const Example edited = with(example, R"("launches": [
    {"kernel": "work<{fate}>", "block": 64, "grid": "1 if n == 64 else 2", "args": ["output", "microseconds"]}])");
  EXPECT_EQ(reason_after(edited), "");
  EXPECT_FALSE(result_after(edited).winner.value().serves_other_sizes);
}

TEST_F(Staleness, TheBoundFollowsTheSpecsWorkWithoutATune) {
  // 1e9 operations at the example's 10 TFLOP/s.
  EXPECT_NEAR(result_after(with(example, R"("work": {"flops": 1e9})")).bound.floor_seconds, 1e-4, 1e-9);
}

TEST_F(Staleness, ASpecThatIsNamedIsTheOneThatIsJudged) {
  const TemporaryFolder copy;
  const StoreQuery query{.store = options.store, .kernels = {copy.path() / "kernel.json"}};
  write_example(copy.path(), example);
  EXPECT_EQ(stored(query).stale_reason, "");
  write_file(copy.path() / "factor.cuh", "constexpr int factor = 3;");
  EXPECT_THAT(stored(query).stale_reason, HasSubstr("machine code"));
}

TEST_F(Staleness, ATuneThatFindsEverythingWrongRemovesTheWinner) {
  EXPECT_FALSE(tune(pretended({20, 10}, {"errs"})).winner);
  EXPECT_EQ(stored_reason(options.store), "no configuration was correct");
}

TEST_F(Staleness, ATuneInWhichNothingCompilesLeavesTheWinner) {
  EXPECT_FALSE(tune(pretended({20, 10}, {"does_not_compile"})).winner);
  EXPECT_EQ(winner_of(result_after(example)), taking(10));
}

TEST_F(Staleness, AShortTuneKeepsTheFindingsOfALongerOne) {
  options.search.max_trials = 1;
  EXPECT_EQ(tune(example).outcomes, (Outcomes{{"correct", 1}}));
  EXPECT_EQ(result_after(example).outcomes, (Outcomes{{"correct", 2}}));
}

TEST_F(Staleness, AProjectMayMoveWithItsStore) {
  const TemporaryFolder elsewhere;
  std::filesystem::copy(folder.path(), elsewhere.path(), std::filesystem::copy_options::recursive);
  std::filesystem::remove(path("kernel.json"));
  EXPECT_EQ(stored_reason(elsewhere.path() / "configs"), "");
}

}  // namespace
}  // namespace rooftune::testing
