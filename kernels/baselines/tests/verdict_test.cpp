#include <gmock/gmock.h>

#include <fstream>

#include "kernels/baselines/runner/report.h"

namespace baselines {
namespace {

using ::testing::AllOf;
using ::testing::DoubleEq;
using ::testing::HasSubstr;
using ::testing::Optional;

class Judging : public ::testing::Test {
 public:
  Judging() {
    row.kernel = "count";
    row.name = "large";
    row.problem = "rows=8,exact=true,type=float";
    outcome.device = "Example";
    outcome.selection = {"example::large", "exact", 1, 40e-6};
    outcome.winner = {{"constant", {20e-6}}, {"random", {50e-6}}};
    outcome.rivals["library"] = {{"constant", {400e-6}}, {"random", {40e-6}}};
    outcome.roof = {"plain read", 45e-6};
  }

  Verdict verdict_on(const Target& target) {
    row.targets = {target};
    return judge(row, outcome, {}).verdicts.at(0);
  }

  static std::vector<TunedTime> tuned_times_in(const std::string& document) {
    const std::string path = ::testing::TempDir() + "baselines_report.json";
    std::ofstream(path) << document;
    return read_tuned_times(path);
  }

  Row row;
  Outcome outcome;
};

TEST_F(Judging, ComparesEachSidesWorstDataSet) {
  EXPECT_THAT(verdict_on(times_faster(7, "library")).figure, Optional(DoubleEq(8)));
  EXPECT_TRUE(verdict_on(times_faster(7, "library")).is_met);
  EXPECT_FALSE(verdict_on(times_faster(9, "library")).is_met);
  EXPECT_THAT(verdict_on(share_of_roof(0.95)).figure, Optional(DoubleEq(0.9)));
}

TEST_F(Judging, MissesATargetForEachDataSetIfOneIsSlower) {
  const Verdict verdict = verdict_on({Measure::ratio_on_each_data_set, 1, "library"});
  EXPECT_THAT(verdict.figure, Optional(DoubleEq(0.8)));
  EXPECT_FALSE(verdict.is_met);
}

TEST_F(Judging, MeetsNoTargetWithoutBothTimes) {
  EXPECT_FALSE(verdict_on(times_faster(1, "absent")).is_met);
  outcome.winner.clear();
  EXPECT_FALSE(verdict_on(share_of_roof(0.1)).is_met);
  EXPECT_THAT(row_text(row, outcome, judge(row, outcome, {})), HasSubstr("NOT MEASURED"));
}

TEST_F(Judging, PrintsTheTimesWithTheirRatios) {
  row.targets = {times_faster(7, "library")};
  const Judgement judgement = judge(row, outcome, {});
  EXPECT_THAT(row_text(row, outcome, judgement), AllOf(HasSubstr("50.0 us"), HasSubstr("stored 40.0 us (+25.0%)"),
                                                       HasSubstr("90.0%"), HasSubstr("target 7x library: met, 8.00x")));
  EXPECT_DOUBLE_EQ(row_json(row, outcome, judgement)["baselines"][0]["ratio"].get<double>(), 8);
}

TEST_F(Judging, HoldsAnUntunedSizeAgainstTheSameProblemTunedOnTheSameDevice) {
  outcome.selection = {"example::huge", "nearest size", 4, 0};
  const Judgement judgement = judge(row, outcome, tuned_times_in(R"({"results": [
    {"kernel": "count", "device": "Other", "cache": "cold", "winner": {"seconds": 10e-6},
     "fields": {"exact": true, "rows": 8, "type": "float"}},
    {"kernel": "count", "device": "Example", "cache": "cold", "winner": null, "fields": {}},
    {"kernel": "count", "device": "Example", "cache": "cold", "winner": {"seconds": 40e-6},
     "fields": {"exact": true, "rows": 8, "type": "float"}}]})"));
  EXPECT_THAT(row_text(row, outcome, judgement), AllOf(HasSubstr("--problem rows=8,exact=true,type=float"),
                                                       HasSubstr("tuned 40.0 us (+25.0%)"), HasSubstr("MISSED")));
  EXPECT_THROW(tuned_times_in("[]"), std::invalid_argument);
}

}  // namespace
}  // namespace baselines
