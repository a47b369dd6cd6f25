// Choosing finalists and a winner, and what a sweep shows: functions of trials alone.
#include "tuner/tuning/selection.h"

#include <gmock/gmock.h>

#include "tuner/tuning/analysis.h"
#include "tuner/tuning/tests/swept.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Its code differs with its tile, and not with its pad.
Trial timed(int tile, double seconds, double spread_seconds = 0, int pad = 0) {
  return {.configuration = {{"tile", tile}, {"pad", pad}},
          .timing = Timing{seconds, seconds - spread_seconds, seconds + spread_seconds},
          .code_digest = std::to_string(tile)};
}

Trial wrong(int tile, const std::string& signature = "") {
  Trial trial = timed(tile, 0);
  trial.timing.reset();
  trial.outcome = Outcome::wrong_answer;
  trial.output_signature = signature;
  return trial;
}

std::int64_t tile_of(const Trial& trial) { return std::get<std::int64_t>(trial.configuration.at("tile")); }

std::vector<std::int64_t> tiles_of(const std::vector<Trial>& trials) {
  std::vector<std::int64_t> tiles(trials.size());
  std::ranges::transform(trials, tiles.begin(), tile_of);
  return tiles;
}

/// The default is tile 0, and the floor 10 s.
class Selecting : public ::testing::Test {
 public:
  [[nodiscard]] std::int64_t winner_among(const std::vector<Trial>& finalists) const {
    return tile_of(select_winner(finalists, std::nullopt, contest).winner.value());
  }

  [[nodiscard]] std::vector<Trial> finalists_of(const std::vector<Trial>& trials) const {
    const auto [space, briefs] = testing::swept(trials);
    return choose_finalists(space, briefs, contest);
  }

  [[nodiscard]] Result analysis_of(const std::vector<Trial>& trials) const {
    Result result{.subject = subject, .bound = contest.bound};
    const auto [space, briefs] = testing::swept(trials);
    analyze(result, space, briefs);
    return result;
  }

  Subject subject{.baseline = timed(0, 0).configuration, .has_reference = true};
  Contest contest{.subject = &subject, .bound = {.floor_seconds = 10}};
};

using Analysis = Selecting;

TEST_F(Selecting, TheBestInTheDefaultsLayoutIsKeptBesideAWinnerThatChangesIt) {
  std::vector trials{timed(0, 90), timed(1, 20), timed(2, 30), timed(3, 50)};
  trials[1].changes_layout = true;
  const std::vector<Trial> finalists = finalists_of(trials);
  EXPECT_THAT(tiles_of(finalists), ElementsAre(0, 1, 2));
  const Result result = select_winner(finalists, trials[0], contest);
  EXPECT_EQ(tile_of(result.winner.value()), 1);
  EXPECT_EQ(tile_of(result.default_layout_winner.value()), 2);
}

TEST_F(Selecting, ATieDoesNotEarnAnotherLayout) {
  std::vector finalists{timed(1, 20), timed(2, 20.01)};
  finalists[0].changes_layout = true;
  EXPECT_EQ(winner_among(finalists), 2);
  EXPECT_FALSE(select_winner(finalists, std::nullopt, contest).default_layout_winner);
}

TEST_F(Selecting, FinalistsAreTheStoredWinnerTheDefaultAndThoseWithinATenthOfTheBest) {
  contest.stored_winner = timed(1, 0).configuration;
  const std::vector trials{timed(0, 500), timed(1, 300), timed(2, 111), timed(3, 109), timed(4, 100), wrong(5)};
  EXPECT_THAT(tiles_of(finalists_of(trials)), ElementsAre(1, 0, 4, 3));
}

TEST_F(Selecting, AtMostEightLeadersGoOnAndTwinsTakeNoPlace) {
  std::vector trials{wrong(0)};
  for (int tile = 1; tile <= 12; ++tile) {
    for (const int pad : {0, 1}) trials.push_back(timed(tile, 1000 + tile, 0, pad));
  }
  EXPECT_THAT(tiles_of(finalists_of(trials)), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST_F(Selecting, OnlyAVerifiedTrialMayWinUnderTheFloor) {
  EXPECT_EQ(winner_among({timed(0, 20), timed(1, 5)}), 1);
  subject.has_reference = false;
  EXPECT_EQ(winner_among({timed(0, 20), timed(1, 5)}), 0);
}

TEST_F(Selecting, OverlappingIntervalsTieAndKeepTheStoredWinner) {
  const std::vector finalists{timed(0, 120, 2), timed(1, 101.5, 2), timed(2, 100, 2)};
  EXPECT_EQ(winner_among(finalists), 2);
  contest.stored_winner = finalists[1].configuration;
  EXPECT_EQ(winner_among(finalists), 1);
  EXPECT_THAT(tiles_of(select_winner(finalists, std::nullopt, contest).ties), ElementsAre(2));
  contest.stored_winner = finalists[0].configuration;
  EXPECT_EQ(winner_among(finalists), 2);
}

TEST_F(Selecting, EqualTimesGiveOneWinnerInAnyOrder) {
  EXPECT_EQ(winner_among({timed(1, 50), timed(2, 50)}), winner_among({timed(2, 50), timed(1, 50)}));
}

TEST_F(Selecting, TheDefaultTakesTheConfirmedTimeOfItsTwin) {
  const Trial baseline = select_winner({timed(0, 42, 0, 1)}, timed(0, 50), contest).baseline.value();
  EXPECT_EQ(baseline.configuration, subject.baseline);
  EXPECT_EQ(baseline.timing.value().seconds, 42);
}

TEST_F(Analysis, CountsEveryOutcomeAndKeepsThreeFailuresOfEach) {
  const Result result = analysis_of({timed(0, 20), wrong(1), wrong(2), wrong(3), wrong(4)});
  EXPECT_THAT(result.outcomes, ElementsAre(FieldsAre("correct", 1), FieldsAre("wrong_answer", 4)));
  EXPECT_THAT(tiles_of(result.failures), ElementsAre(1, 2, 3));
}

TEST_F(Analysis, EachValueOfAKnobGetsItsBestTime) {
  const Result result = analysis_of({timed(0, 40), timed(1, 30), timed(1, 20, 0, 1), wrong(2)});
  EXPECT_THAT(result.knob_times.at("tile"), ElementsAre(FieldsAre(Scalar(0), 40), FieldsAre(Scalar(1), 20)));
  EXPECT_THAT(result.knob_times.at("pad"), ElementsAre(FieldsAre(Scalar(0), 30), FieldsAre(Scalar(1), 20)));
}

TEST_F(Analysis, AKnobIsDeadOnlyIfAWholeSweepNeverSeesItMatter) {
  std::vector trials{timed(0, 20), timed(0, 20, 0, 1), timed(1, 30), timed(1, 30, 0, 1)};
  subject.valid_configurations = 100;
  EXPECT_THAT(analysis_of(trials).dead_knobs, IsEmpty());
  subject.valid_configurations = 4;
  EXPECT_THAT(analysis_of(trials).dead_knobs, ElementsAre("pad"));
  trials.back().code_digest = "other";
  EXPECT_THAT(analysis_of(trials).dead_knobs, IsEmpty());
}

TEST_F(Analysis, OnlyALargeGroupThatAgreesCastsDoubtOnTheReference) {
  std::vector trials{timed(0, 20), wrong(1, "a"), wrong(2, "a"), wrong(3, "b")};
  EXPECT_THAT(analysis_of(trials).warnings, IsEmpty());
  trials.push_back(wrong(4, "a"));
  EXPECT_THAT(analysis_of(trials).warnings, ElementsAre(HasSubstr("3 of 5 configurations agree with each other")));
  trials.resize(20, timed(5, 20));
  EXPECT_THAT(analysis_of(trials).warnings, IsEmpty());
}

TEST_F(Analysis, WarnsOnceOfTheReferenceAndOfUnverifiedTrialsUnderTheFloor) {
  subject.has_reference = false;
  std::vector trials{timed(0, 20), timed(1, 5)};
  for (Trial& trial : trials) trial.warnings = {"The reference is constant."};
  EXPECT_THAT(analysis_of(trials).warnings,
              ElementsAre("The reference is constant.", HasSubstr("1 of 2 configurations beat the floor")));
}

}  // namespace
}  // namespace rooftune
