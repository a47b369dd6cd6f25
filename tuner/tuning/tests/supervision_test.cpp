// Candidates and workers that fail.
#include <sys/stat.h>

#include "tuner/support/tests/testing.h"
#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Supervision = PretendedGpu;

std::string failure_with(const Result& result, const std::string& fate) {
  for (const Trial& trial : result.failures) {
    if (trial.configuration.at("fate") != Scalar(fate)) continue;
    EXPECT_FALSE(trial.timing);
    return formatted("{}: {}", name_of(trial.outcome), trial.detail);
  }
  return "none";
}

TEST_F(Supervision, EachFailureGetsItsOutcomeAndTheSweepGoesOn) {
  const Result result = tune(with(
      pretended({30, 10, 20}, {"passes", "errs", "faults", "crashes", "hangs", "crashes_compiler", "does_not_compile"}),
      R"json("timeout": 1, "where": ["(fate == 'passes') == (microseconds != 10)"])json"));
  EXPECT_EQ(result.outcomes,
            (Outcomes{{"correct", 2}, {"wrong_answer", 1}, {"faulted", 2}, {"timed_out", 1}, {"compile_failed", 2}}));
  EXPECT_EQ(winner_of(result), taking(20));
  EXPECT_EQ(failure_with(result, "errs"), "wrong_answer: output[0] is 1, not 2");
  EXPECT_EQ(failure_with(result, "crashes"), "faulted: the measuring worker crashed (Killed)");
  EXPECT_EQ(failure_with(result, "hangs"), "timed_out: it took longer than 1 s");
  EXPECT_EQ(failure_with(result, "crashes_compiler"), "compile_failed: the compiler crashed (Killed)");
  EXPECT_THAT(failure_with(result, "does_not_compile"), HasSubstr("compile_failed: work.cuh(6): error"));
}

TEST_F(Supervision, ALaunchBeyondTheDevicesLimitsNeverReachesTheGpu) {
  const Result result = tune(with(pretended({10}, {"passes", "errs"}), R"("launches": [{
    "kernel": "work<{fate}>", "block": [64, "32 if fate == 'errs' else 1"], "grid": 1, "args": ["output", 0]}])"));
  EXPECT_THAT(failure_with(result, "errs"),
              AllOf(HasSubstr("launch_failed"), HasSubstr("64x32x1"), HasSubstr("1024 threads")));
  EXPECT_THAT(take_swept(), ::testing::ElementsAre("fate=passes microseconds=10"));
}

TEST_F(Supervision, AStoppedWorkerLeavesNoChildAndNoFile) {
  // The child holds the pipe open for as long as it lives.
  ASSERT_EQ(mkfifo(path("pipe").c_str(), S_IRWXU), 0);
  write_file(path("worker"), formatted("#!/bin/sh\n(touch $TMPDIR/left; echo $TMPDIR; exec sleep 600) > {} &\nwait\n",
                                       shell_word(path("pipe").string())));
  std::filesystem::permissions(path("worker"), std::filesystem::perms::owner_all);
  Worker worker(path("worker"));
  worker.send(ListDevices{}, 600);
  std::ifstream pipe(path("pipe"));
  std::string line;
  std::getline(pipe, line);
  const Path left = Path(line) / "left";
  ASSERT_TRUE(std::filesystem::exists(left));
  worker.stop();
  EXPECT_FALSE(std::getline(pipe, line));
  EXPECT_FALSE(std::filesystem::exists(left.parent_path()));
}

TEST_F(Supervision, WithoutATimeoutTheDefaultsTimeSetsTheDeadline) {
  EXPECT_EQ(failure_with(tune(pretended({1000}, {"passes", "hangs"})), "hangs"),
            "timed_out: it took longer than 5.5 s");
}

TEST_F(Supervision, ADefaultThatFailsLeavesTheOthersToWin) {
  for (const char* fate : {"crashes", "does_not_compile"}) {
    const Result result = tune(pretended({10}, {fate, "passes"}));
    EXPECT_EQ(winner_of(result), taking(10));
    EXPECT_FALSE(result.baseline.value().timing);
  }
}

TEST_F(Supervision, AFinalistThatFailsOnFreshDataMakesRoomForTheNextBest) {
  const Result result = tune(with(pretended({50, 10, 20}, {"passes", "errs_on_fresh_data"}),
                                  R"json("where": ["(fate == 'passes') == (microseconds != 10)"])json"));
  EXPECT_EQ(winner_of(result), taking(20));
  EXPECT_EQ(result.outcomes, (Outcomes{{"correct", 2}, {"wrong_answer", 1}}));
  EXPECT_THAT(failure_with(result, "errs_on_fresh_data"), HasSubstr("on fresh data"));
}

TEST_F(Supervision, TheTwinsOfAFailedFinalistGetNoSecondChance) {
  const Example example =
      with(pretended({10}, {"passes", "errs_on_fresh_data"}), R"("knobs": {"unused": {"values": [0, 1, 2]}})");
  EXPECT_EQ(tune(example).outcomes, (Outcomes{{"correct", 3}, {"wrong_answer", 3}}));
  take_measurements();
  EXPECT_EQ(tune(example).outcomes, (Outcomes{{"correct", 3}, {"wrong_answer", 3}}));
  EXPECT_THAT(take_measurements(), IsEmpty());
}

TEST_F(Supervision, AWinnerServesOtherSizesOnlyIfItPassesAtThem) {
  EXPECT_TRUE(tune(pretended({10})).winner.value().serves_other_sizes);
  const Result result = tune(pretended({10}, {"errs_at_odd_sizes"}));
  EXPECT_FALSE(result.winner.value().serves_other_sizes);
  EXPECT_THAT(result.warnings, Contains(AllOf(HasSubstr("only its own size"), HasSubstr("n=63"))));
}

TEST_F(Supervision, AWorkerThatIsKilledCostsItsConfigurationOnlyOneRun) {
  const Example example = pretended({10}, {"passes", "errs", "crashes"});
  tune(example);
  take_measurements();
  tune(example);
  EXPECT_EQ(take_swept(), std::vector<std::string>{"fate=crashes microseconds=10"});
}

TEST_F(Supervision, AReferenceThatCrashesIsABadSpecAndStoresNothing) {
  const std::string error = input_error_of([&] { tune(with(pretended({10}, {"crashes"}), R"("reference": null)")); });
  EXPECT_THAT(error,
              AllOf(HasSubstr("kernel.json: reference: "), HasSubstr("the default configuration serves as one")));
  EXPECT_THAT(files_under(options.store), IsEmpty());
}

TEST_F(Supervision, AMissingWorkerProgramIsTheEnvironmentsFault) {
  options.workers.program = path("absent");
  EXPECT_THROW(tune(pretended({10})), EnvironmentError);
}

}  // namespace
}  // namespace rooftune::testing
