#include "tuner/tuning/knob_analysis.h"

#include <gmock/gmock.h>

#include "tuner/support/text.h"
#include "tuner/tuning/analysis.h"
#include "tuner/tuning/tests/swept.h"

namespace rooftune {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::FieldsAre;
using ::testing::IsEmpty;
using ::testing::Lt;
using ::testing::SizeIs;

Trial timed(std::int64_t block, std::int64_t pad, double seconds) {
  return {.configuration = {{"block", block}, {"pad", pad}}, .timing = Timing{seconds, seconds, seconds}};
}

Result analysis_of(const std::vector<Trial>& trials) {
  Result result{.subject = {.baseline = timed(0, 0, 1).configuration,
                            .has_reference = true,
                            .roles = {{"block", "group_size"}, {"pad", "stride_padding"}}}};
  const auto [space, briefs] = testing::swept(trials);
  analyze(result, space, briefs);
  return result;
}

TEST(KnobAnalysis, ARoleGetsTheBestTimeWithItsKnobsAtTheirDefaults) {
  const Result result = analysis_of({timed(0, 0, 40), timed(0, 1, 30), timed(1, 0, 20), timed(1, 1, 10)});
  EXPECT_THAT(result.role_seconds, ElementsAre(FieldsAre("group_size", 30), FieldsAre("stride_padding", 20)));
}

TEST(KnobAnalysis, AnIdleKnobIsAtItsDefaultAndHasNoTimeOfItsOwn) {
  std::vector trials{timed(0, 0, 40), timed(1, 1, 10)};
  trials.back().idle_knobs = {"pad"};
  const Result result = analysis_of(trials);
  EXPECT_EQ(result.role_seconds.at("stride_padding"), 10);
  EXPECT_THAT(result.knob_times.at("pad"), ElementsAre(FieldsAre(Scalar(0), 40)));
}

TEST(KnobAnalysis, APairShowsABadCombinationOfKnobsThatAreWorthNothingAlone) {
  const Result result = analysis_of({timed(0, 0, 10), timed(0, 1, 90), timed(1, 0, 10), timed(1, 1, 10)});
  const auto time = [](int block, int pad, double seconds) { return FieldsAre(Scalar(block), Scalar(pad), seconds); };
  const auto cells = ElementsAre(time(0, 0, 10), time(0, 1, 90), time(1, 0, 10), time(1, 1, 10));
  EXPECT_THAT(result.knob_pairs, ElementsAre(FieldsAre("block", "pad", cells)));
  EXPECT_THAT(analysis_of({timed(0, 0, 10), timed(1, 1, 20)}).knob_pairs, IsEmpty());
}

TEST(KnobAnalysis, KeepsLittleOfAKnobWithManyValuesButItsBestAndWorst) {
  std::vector<Trial> trials;
  for (int block = 0; block < 1000; ++block) {
    for (const int pad : {0, 1}) trials.push_back(timed(block, pad, 1 + block));
  }
  const Result result = analysis_of(trials);
  EXPECT_THAT(result.knob_times.at("block"), SizeIs(256));
  EXPECT_EQ(result.knob_times.at("block").front().seconds, 1);
  EXPECT_EQ(result.knob_times.at("block").back().seconds, 1000);
  EXPECT_THAT(result.knob_pairs.at(0).times, SizeIs(16));
}

TEST(KnobAnalysis, APartialSweepCallsAKnobDeadAfterTwentyPairs) {
  std::vector<Trial> trials;
  for (int block = 0; block < 20; ++block) {
    for (const int pad : {0, 1}) trials.emplace_back(timed(block, pad, 1)).code_digest = std::to_string(block);
  }
  EXPECT_THAT(analysis_of(trials).dead_knobs, ElementsAre("pad"));
  trials.resize(38);
  EXPECT_THAT(analysis_of(trials).dead_knobs, IsEmpty());
}

TEST(KnobAnalysis, AKnobIsNotDeadIfItWakesAnotherOrHasAValueWithNoPair) {
  std::vector trials{timed(0, 0, 1), timed(0, 1, 1)};
  for (Trial& trial : trials) trial.code_digest = "same";
  const auto dead = [&] {
    const auto [space, briefs] = testing::swept(trials);
    return dead_knobs({.valid_configurations = trials.size()}, space, briefs);
  };
  EXPECT_THAT(dead(), ElementsAre("pad"));
  trials.front().idle_knobs = {"block"};
  EXPECT_THAT(dead(), IsEmpty());
  trials.front().idle_knobs.clear();
  trials.emplace_back(timed(1, 2, 1)).code_digest = "other";
  EXPECT_THAT(dead(), IsEmpty());
}

TEST(KnobAnalysis, LongLogsAndEndlessWarningsAreCutShort) {
  std::vector<Trial> trials(
      100, {.configuration = {{"block", 0}}, .outcome = Outcome::wrong_answer, .detail = std::string(10000, 'x')});
  for (int index = 0; Trial& trial : trials) trial.warnings = {formatted("Warning {}.", index++)};
  const Result result = analysis_of(trials);
  EXPECT_THAT(result.failures.at(0).detail, AllOf(SizeIs(Lt(2001)), EndsWith("more bytes)")));
  EXPECT_THAT(result.warnings, SizeIs(21));
  EXPECT_EQ(result.warnings.back(), "The trials had 80 more warnings.");
}

}  // namespace
}  // namespace rooftune
