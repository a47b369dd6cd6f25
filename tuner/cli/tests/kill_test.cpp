// SIGKILL, which a command cannot answer.
#include <numeric>
#include <random>

#include "tuner/cli/tests/stuck.h"
#include "tuner/tuning/tests/recorded.h"

namespace rooftune::testing {
namespace {

class Kills : public StuckProject {
 protected:
  /// Kills a run at a random moment within `seconds`, and returns how it ended: it may have finished first.
  Ending run_and_kill(const std::string& arguments, double seconds) {
    Background tune = start(arguments);
    std::this_thread::sleep_for(std::chrono::duration<double>(std::uniform_real_distribution(0.0, seconds)(random_)));
    tune.kill_and_expect_no_survivor();
    return tune.finish();
  }

  void expect_no_drafts_in_store() const {
    for (const auto& [file, content] : stored_files()) EXPECT_NE(file.extension().string(), ".tmp") << file;
  }

 private:
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Kills, AWorkerInAHungKernelEndsAndTakesItsFolder) {
  hold("measuring");
  Background tune = start("tune kernel.json");
  wait_until_held();
  ASSERT_TRUE(has_temporary_files());
  tune.kill_and_expect_no_survivor();
  EXPECT_FALSE(has_temporary_files());
}

TEST_F(Kills, CompilersEndAndTakeTheirFiles) {
  for (const char* compiler : {"nvrtc", "nvcc"}) {
    write_endless_compile(compiler);
    Background tune = start("tune kernel.json");
    wait_until_compiling(tune, compiler);
    tune.kill_and_expect_no_survivor();
    EXPECT_FALSE(has_temporary_files());
  }
}

TEST_F(Kills, TheNextRunRemovesTheFoldersOfAJobThatWasKilledWholeAndNoOthers) {
  hold("measuring");
  const Background killed = start("tune kernel.json");
  wait_until_held();
  const auto in_use = files_under(path("tmp"));
  write_file(path("tmp/rooftune-backup/notes"), "the user's");
  EXPECT_EQ(start("devices").finish().exit_code, 0);
  for (const auto& [file, content] : in_use) {
    if (file.parent_path() != path("tmp")) continue;
    EXPECT_TRUE(std::filesystem::exists(file)) << file;
  }

  killed.signal_all(SIGSTOP);
  killed.signal_all(SIGKILL);
  ASSERT_TRUE(eventually([&] { return killed.processes().empty(); }));
  ASSERT_GT(files_under(path("tmp")).size(), 2);
  EXPECT_EQ(start("devices").finish().exit_code, 0);
  EXPECT_EQ(files_under(path("tmp")).size(), 2);
  EXPECT_EQ(read_file(path("tmp/rooftune-backup/notes")), "the user's");
}

TEST_F(Kills, TwoHundredAtRandomMomentsOfAReplayLoseNoFinishedTrialAndChangeNoResult) {
  constexpr int trials = 12;
  write_file(path("steps.json"), descending_recording(trials, 1).dump());
  const std::string replay = "tune --replay steps.json --strategy exhaustive --pace 0.3 --t4 trials.json --json";
  const Stopwatch stopwatch;
  const Ending undisturbed = start(replay).finish();
  const double seconds = stopwatch.seconds();
  ASSERT_EQ(document_of(undisturbed).at("results").at(0).at("winner").at("configuration").at("step"), trials - 1);
  const auto recorded_trials = [&] { return Json::parse(read_file(path("trials.json"))).at("results"); };
  const Json undisturbed_trials = recorded_trials();
  std::vector<int> every_step(trials);
  std::iota(every_step.begin(), every_step.end(), 0);

  for (int kills = 0; kills < 200 && !HasFailure();) {
    std::filesystem::remove_all(path("configs"));
    std::filesystem::remove(path("trials.json"));
    for (int in_a_row = 0; in_a_row < 10; ++in_a_row) {
      const Ending ending = run_and_kill(replay, 0.5 * seconds);
      if (ending.exit_code == 0) break;
      ASSERT_EQ(ending.exit_code, -SIGKILL) << ending.log;
      ++kills;
      // Each trial is the best so far, so the log has a line for each that finished.
      EXPECT_GE(journalled_steps(path("configs")).size(), occurrences(ending.log, ": best "));
    }
    EXPECT_EQ(start(replay).finish().output, undisturbed.output);
    EXPECT_EQ(recorded_trials(), undisturbed_trials);
    EXPECT_EQ(journalled_steps(path("configs")), every_step);
    expect_no_drafts_in_store();
  }
}

TEST_F(Kills, EachCostsALiveTuneAtMostTheMeasurementInFlight) {
  constexpr std::size_t trials = 100;
  constexpr std::size_t kills = 6;
  std::vector<int> microseconds(trials);
  std::iota(microseconds.rbegin(), microseconds.rend(), 100);
  write(pretended(microseconds));
  for (std::size_t round = 1; round <= kills; ++round) {
    Background tune = start("tune kernel.json");
    ASSERT_TRUE(eventually([&] { return swept_count() >= round * trials / (kills + 1); }));
    tune.kill_and_expect_no_survivor();
  }
  const Json result = rooftune("tune kernel.json").at("results").at(0);
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", trials}}));
  EXPECT_EQ(result.at("winner").at("configuration").at("microseconds"), 100);
  EXPECT_LE(swept_count(), trials + kills);
}

}  // namespace
}  // namespace rooftune::testing
