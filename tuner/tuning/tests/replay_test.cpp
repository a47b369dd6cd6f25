// A replay's delays and its journal.
#include <gmock/gmock.h>

#include "tuner/tuning/tests/recorded.h"
#include "tuner/tuning/tune.h"

namespace rooftune::testing {
namespace {

using ::testing::ElementsAre;

class Replays : public ::testing::Test {
 public:
  [[nodiscard]] Path path(std::string_view name) const { return folder.path() / name; }

  void record(const Json& recording) const { write_file(path("steps.json"), recording.dump()); }

  Scalar winning_step() const {  // NOLINT(modernize-use-nodiscard)
    return replay(path("steps.json"), options).at(0).result.winner.value().configuration.at("step");
  }

  /// What `--t4` writes.
  [[nodiscard]] std::string replayed_trials() {
    options.recording = path("replayed.json");
    winning_step();
    return read_file(options.recording);
  }

  TemporaryFolder folder;
  TuneOptions options{.store = path("configs"), .search = {.strategy = StrategyKind::exhaustive}};
};

TEST_F(Replays, APacedTrialTakesAtLeastItsShareOfTheRecordedCompileAndRunTime) {
  record(descending_recording(4, 2.5));  // 10 ms of compiling, and 4 + 3 + 2 + 1 ms of running
  options.pace = 15;
  const Stopwatch stopwatch;
  EXPECT_EQ(winning_step(), Scalar(3));
  EXPECT_GE(stopwatch.seconds(), 0.3);
  EXPECT_THAT(journalled_steps(options.store), ElementsAre(0, 1, 2, 3));
}

TEST_F(Replays, WhatTheJournalHasNeedsNoWorker) {
  record(descending_recording(4, 1));
  options.search.max_trials = 3;
  winning_step();
  options.pace = 1;
  options.workers.program = path("absent");
  EXPECT_EQ(winning_step(), Scalar(2));
  options.search.max_trials = 4;
  EXPECT_THROW(winning_step(), EnvironmentError);
}

TEST_F(Replays, ATrialThatTheRecordingChangedIsReplayedAgain) {
  Json recording = descending_recording(3, 1);
  record(recording);
  winning_step();
  recording["results"][1]["times"]["runtimes"][0] = 0.5;
  record(recording);
  EXPECT_EQ(winning_step(), Scalar(1));
  EXPECT_THAT(journalled_steps(options.store), ElementsAre(0, 1, 2, 1));
}

TEST_F(Replays, ASeedDecidesTheTrialsWhateverTheJournalAndThePace) {
  record(descending_recording(60, 1));
  for (const StrategyKind strategy : {StrategyKind::guided, StrategyKind::random}) {
    options = {.store = path(name_of(strategy)), .search = {.strategy = strategy, .seed = 1, .max_trials = 12}};
    const std::string first = replayed_trials();
    EXPECT_EQ(Json::parse(first).at("results").size(), 12);

    std::filesystem::remove_all(options.store);
    options.search.seed = 2;
    EXPECT_NE(replayed_trials(), first);
    options.search.seed = 1;
    options.pace = 0.01;
    EXPECT_EQ(Json::parse(replayed_trials()).at("results"), Json::parse(first).at("results"));
  }
}

TEST_F(Replays, AJournalCutAtAnyByteLosesOnlyWhatWasCutAndGivesTheSameWinner) {
  record(descending_recording(2, 1));
  winning_step();
  const Path journal = journal_in(options.store);
  ::testing::internal::CaptureStderr();
  // A resumed run only appends, so the bytes before the next cut are still the first run's.
  for (std::uintmax_t size = std::filesystem::file_size(journal); size-- > 0 && !HasFailure();) {
    std::filesystem::resize_file(journal, size);
    EXPECT_EQ(winning_step(), Scalar(1)) << size;
    EXPECT_THAT(journalled_steps(options.store), ElementsAre(0, 1)) << size;
  }
  ::testing::internal::GetCapturedStderr();
}

}  // namespace
}  // namespace rooftune::testing
