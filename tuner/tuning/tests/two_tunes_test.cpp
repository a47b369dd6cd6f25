// A tune that another overtakes while it runs.
#include <gmock/gmock.h>

#include "tuner/store/tests/examples.h"
#include "tuner/support/tests/testing.h"
#include "tuner/tuning/campaign.h"

namespace rooftune::testing {
namespace {

/// A larger tile is faster.
Trial trial_of_tile(std::int64_t tile) {
  Trial trial = correct_trial(tile, 1.0 / static_cast<double>(tile));
  trial.code_digest = trial.fingerprint = std::to_string(tile);
  return trial;
}

struct TileEvaluator final : Evaluator {
  [[nodiscard]] std::size_t capacity() const override { return 1; }
  void submit(const Assignment& configuration) override { outstanding = configuration; }
  Finished collect() override { return {.trial = trial_of_tile(std::get<std::int64_t>(outstanding.at("tile")))}; }
  void abandon() override {}
  Trial try_other_sizes(Trial winner) override { return winner; }

  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override {
    during_final();
    return finalists;
  }

  std::function<void()> during_final;
  Assignment outstanding;
};

/// The other tune stores its result during the final.
class TwoTunes : public ::testing::Test {
 public:
  /// Tries the tiles 32 and 64, and gives the tile that is stored at its end.
  Scalar tune(const std::function<void()>& before_counting = [] {}) const {  // NOLINT(modernize-use-nodiscard)
    const TuneOptions options{.search = {.strategy = StrategyKind::exhaustive, .max_trials = 2}};
    const Space space(
        {trial_of_tile(32).configuration, trial_of_tile(64).configuration, trial_of_tile(128).configuration},
        trial_of_tile(32).configuration);
    Campaign campaign(shelf, options, 1);
    TileEvaluator evaluator;
    evaluator.during_final = [&] { save_result(shelf, other); };
    campaign.tune(example_subject(), space, evaluator);
    before_counting();
    campaign.store_counts(0);
    return load_results(shelf, "scale").at(0).winner.value().configuration.at("tile");
  }

  TemporaryFolder store;
  Shelf shelf = save_profile(store.path(), example_profile());
  Result other{.subject = example_subject(), .winner = trial_of_tile(128), .baseline = trial_of_tile(32)};
};

TEST_F(TwoTunes, AFasterWinnerThatWasStoredMeanwhileStays) { EXPECT_EQ(tune(), Scalar(128)); }

TEST_F(TwoTunes, AFasterWinnerOfOtherSourcesDoesNot) {
  other.subject.spec_digest = "before an edit";
  EXPECT_EQ(tune(), Scalar(64));
}

TEST_F(TwoTunes, ASlowerWinnerDoesNot) {
  other.winner = trial_of_tile(48);
  EXPECT_EQ(tune(), Scalar(64));
}

TEST_F(TwoTunes, CountingDoesNotBringBackAWinnerThatWasReplaced) {
  const Result later = other;
  other.winner = trial_of_tile(48);
  EXPECT_EQ(tune([&] { save_result(shelf, later); }), Scalar(128));
}

}  // namespace
}  // namespace rooftune::testing
