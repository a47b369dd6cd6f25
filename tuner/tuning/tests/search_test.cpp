// When a search stops, and how many trials it keeps outstanding.
#include "tuner/tuning/search.h"

#include <gmock/gmock.h>

#include <deque>

#include "tuner/spec/tests/space_examples.h"

namespace rooftune::testing {
namespace {

using ::testing::SizeIs;

/// Every trial takes a second. They finish in order, unless one is stuck behind all the others.
struct LevelEvaluator final : Evaluator {
  [[nodiscard]] std::size_t capacity() const override { return 4 * workers; }
  [[nodiscard]] std::size_t parallelism() const override { return workers; }

  Briefs take_recalled() override {
    Briefs briefs;
    for (const Assignment& configuration : journal) briefs.push_back(brief_of(trial_of(configuration), space.value()));
    return briefs;
  }

  [[nodiscard]] Trial trial_of(const Assignment& configuration) const {
    return {.configuration = configuration,
            .timing = Timing{1, 1, 1},
            .compile_seconds = compile_seconds,
            .fingerprint = to_text(configuration)};
  }

  void submit(const Assignment& configuration) override {
    if (++submitted == stuck_submission) return;
    outstanding.push_back(configuration);
    most_outstanding = std::max(most_outstanding, outstanding.size());
  }

  Finished collect() override {
    const Assignment configuration = outstanding.at(0);
    outstanding.pop_front();
    const bool is_new = std::ranges::count(journal, configuration) == 0;
    if (is_new) journal.push_back(configuration);
    return {.trial = trial_of(configuration), .was_measured = is_new};
  }

  void abandon() override { outstanding.clear(); }
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override { return finalists; }
  Trial try_other_sizes(Trial winner) override { return winner; }

  std::optional<Space> space;
  std::size_t workers = 4;
  double compile_seconds = 1000;
  std::size_t stuck_submission = 0;
  std::size_t submitted = 0;
  std::size_t most_outstanding = 0;
  std::vector<Assignment> journal;
  std::deque<Assignment> outstanding;
};

class Searching : public ::testing::Test {
 public:
  Searched run(int knobs = 4) {
    const Space& space = evaluator.space.emplace(space_of(digit_knobs(knobs)));
    return search(space, {.subject = &subject, .bound = bound}, settled(options, subject, space), known, evaluator, {});
  }

  Subject subject{.has_reference = true};
  Bound bound;
  SearchOptions options;
  Knowledge known;
  LevelEvaluator evaluator;
};

TEST_F(Searching, ASmallSpaceIsSweptWholeEvenAtTheRoof) {
  bound = {.floor_seconds = 0.9, .attainable_seconds = 1};
  const Searched searched = run(3);
  EXPECT_THAT(searched.trials, SizeIs(1000));
  EXPECT_EQ(searched.stop, Stop::exhausted);
}

TEST_F(Searching, ALargeSpaceStopsNearTheRoofUnlessALimitIsGiven) {
  bound = {.floor_seconds = 0.9, .attainable_seconds = 0.96};
  EXPECT_EQ(run().stop, Stop::near_roof);
  options.max_trials = 5;
  const Searched limited = run();
  EXPECT_THAT(limited.trials, SizeIs(5));
  EXPECT_EQ(limited.stop, Stop::max_trials);
}

TEST_F(Searching, ARoofFromAssumedWorkStopsNothing) {
  bound = {.floor_seconds = 0.9, .attainable_seconds = 1};
  subject.work_is_assumed = true;
  EXPECT_EQ(run().stop, Stop::no_improvement);
}

TEST_F(Searching, BelowTheFloorItStopsOnlyForWantOfGainsAndARepeatAddsNothing) {
  bound = {.floor_seconds = 2, .attainable_seconds = 3};
  const Searched first = run();
  EXPECT_EQ(first.stop, Stop::no_improvement);
  EXPECT_THAT(first.trials, SizeIs(251));
  EXPECT_EQ(evaluator.most_outstanding, 16);

  known.stored = {.subject = subject, .winner = first.trials.back().whole(), .stop = first.stop};
  options.seed = 1;
  EXPECT_EQ(run().stop, Stop::no_improvement);
  EXPECT_THAT(evaluator.journal, SizeIs(251));

  subject.spec_digest = "with another knob value";
  run();
  EXPECT_THAT(evaluator.journal, SizeIs(501));
}

TEST_F(Searching, ASpecsBudgetAppliesOnlyIfTheOptionsHaveNoLimit) {
  const Space space = space_of(digit_knobs(2));
  subject.valid_configurations = 45;
  const Budget own{.trials = 20, .share_of_space = 0.1, .seconds = 7};
  EXPECT_EQ(settled({}, subject, space, own).max_trials, 5);
  EXPECT_EQ(settled({}, subject, space, own).budget_seconds, 7);
  EXPECT_EQ(settled({.budget_seconds = 1}, subject, space, own).max_trials, std::nullopt);
}

TEST_F(Searching, GuidedStartsWithNoMoreOutstandingThanKeepsTheWorkersBusy) {
  options.max_trials = 16;
  run();
  EXPECT_EQ(evaluator.most_outstanding, 4);
}

TEST_F(Searching, GuidedDoesNotQueueChoicesForAGpuThatIsSlowerThanTheCompilers) {
  options.max_trials = 40;
  evaluator.compile_seconds = 0.1;
  run();
  EXPECT_EQ(evaluator.most_outstanding, 4);
}

TEST_F(Searching, OneSlowCompileDoesNotHoldUpTheEnd) {
  options.max_trials = 12;
  evaluator.stuck_submission = 7;
  EXPECT_THAT(run().trials, SizeIs(12));
}

}  // namespace
}  // namespace rooftune::testing
