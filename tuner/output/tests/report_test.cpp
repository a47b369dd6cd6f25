#include "tuner/output/report.h"

#include <gmock/gmock.h>

#include "tuner/output/table.h"
#include "tuner/store/tests/examples.h"
#include "tuner/support/files.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using testing::correct_trial;
using ::testing::Each;
using ::testing::EndsWith;
using testing::example_subject;
using testing::failed_trial;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Report : public ::testing::Test {
 public:
  [[nodiscard]] std::vector<std::string> texts() const { return {summary_text({entry}), report_text({entry})}; }
  [[nodiscard]] Json json() const { return report_json({entry}).at("results").at(0); }

  Entry entry{testing::example_profile(), testing::example_result()};
};

TEST(Table, AlignsColumnsAndEscapesControlCharacters) {
  EXPECT_EQ(table_text({{"größe", "a"}, {"\n", "b", "c"}, {"x"}}, "> "), "> größe  a\n> \\x0a   b  c\n> x\n");
}

TEST(Paragraph, BreaksBetweenWordsAndKeepsItsMargin) {
  const std::string word(115, 'w');
  EXPECT_EQ(paragraph_text("a: ", word + " b c"), "a: " + word + " b\n   c\n");
}

TEST(Reproducer, QuotesWordsAndNamesTheCacheMode) {
  Subject subject = example_subject();
  EXPECT_EQ(reproducer(subject, {}), "rooftune run scale --problem large");
  subject.cache = CacheMode::warm;
  EXPECT_EQ(reproducer(subject, {{"tile", 8}, {"type", "unsigned int"}}),
            "rooftune run scale --problem large --set tile=8 'type=unsigned int' --cache warm");
}

TEST(Reproducer, ShortensOnlyPathsBelowTheWorkingFolder) {
  Subject subject = example_subject();
  const Path here = std::filesystem::current_path();
  subject.spec = here / "my kernels/a.json";
  EXPECT_EQ(renewal_command(subject), "rooftune tune 'my kernels/a.json' --problem large");
  subject.spec = here / "-a.json";
  EXPECT_THAT(renewal_command(subject), HasSubstr(" ./-a.json "));
  subject.spec = here.parent_path() / "a.json";
  EXPECT_THAT(renewal_command(subject), HasSubstr(subject.spec));
}

TEST_F(Report, SummaryIsOneRowForAnOrdinaryResult) {
  EXPECT_THAT(
      summary_text({entry}),
      StartsWith("Example GPU\n"
                 "  problem      time      interval              gain   roof  limiter  winner\n"
                 "  scale/large  100.0 us  99.00 us to 101.0 us  2.50x  80%   dram     layout=padded tile=64\n"));
}

TEST_F(Report, FitsThePageWithManyKnobs) {
  for (int knob = 0; knob < 20; ++knob) entry.result.winner.value().configuration[formatted("knob_{}", knob)] = 1024;
  EXPECT_THAT(texts(), Each(AllOf(HasSubstr("knob_19=1024"), Not(ContainsRegex("[^\n]{121}")))));
}

TEST_F(Report, OfAResultWithoutCountsGivesTheVerdictFirstAndSaysWhatIsMissing) {
  const std::string text = report_text({entry});
  EXPECT_THAT(text, StartsWith("scale/large on Example GPU\n  verdict    at_limit: 80% of the roof (limiter: dram)\n"));
  EXPECT_THAT(text, HasSubstr(R"(
  winner     layout=padded tile=64
  time       100.0 us (99.00 us to 101.0 us), verified
  default    layout=padded tile=32
             250.0 us (247.5 us to 252.5 us); the winner gains 2.50x
  uncounted  no counts are stored)"));
  EXPECT_THAT(text, EndsWith(R"(
             tile  1.50x  32: 150.0 us, 64: 100.0 us
  bound      floor 60.00 us, attainable 80.00 us (limiter: dram)
  problem    n=1000, cold L2
  resources  32 registers, 4096 bytes of shared memory, 0 bytes of local memory a thread
  trials     8 correct, of 8 valid configurations
  compiler   NVRTC 13.0 --use_fast_math
)"));
}

TEST_F(Report, LabelsReplaysAndStaleWinners) {
  entry.result.origin = Origin::replay;
  entry.stale_reason = "scale.cuh changed";
  EXPECT_THAT(texts(), Each(AllOf(HasSubstr("replay, not measured here"), HasSubstr("STALE"),
                                  HasSubstr("scale.cuh changed"), HasSubstr("rooftune tune scale --problem large"))));
  EXPECT_EQ(json()["origin"], "replay");
  EXPECT_EQ(json()["stale"], "scale.cuh changed");
}

TEST_F(Report, NeverCallsAWinnerVerifiedWithoutAReference) {
  entry.result.subject.has_reference = false;
  EXPECT_THAT(texts(), Each(AllOf(HasSubstr("agrees with the default"), Not(HasSubstr("verified")))));
  EXPECT_EQ(json()["verification"], "agrees_with_default");
}

TEST_F(Report, BlamesTheSpecForAVerifiedTimeUnderTheFloor) {
  entry.result.winner = correct_trial(64, 10e-6);
  EXPECT_THAT(texts(), Each(AllOf(HasSubstr("impossible"), HasSubstr("overstated"))));
}

TEST_F(Report, MentionsTiesClockDropsDeadKnobsAndWarnings) {
  entry.result.ties = {correct_trial(128, 100.2e-6)};
  entry.result.winner.value().clock_dropped = true;
  entry.result.dead_knobs = {"unroll"};
  entry.result.warnings = {"The reference is \x1b[31mconstant."};
  EXPECT_THAT(texts(), Each(AllOf(HasSubstr(" tie "), HasSubstr("clock dropped"), ContainsRegex("dead knobs.*unroll"),
                                  HasSubstr("is \\x1b[31mconstant."))));
}

TEST_F(Report, MarksATimeThatWasTakenOnALoadedCard) {
  EXPECT_THAT(texts(), Each(Not(HasSubstr("another program"))));
  entry.result.winner.value().card_was_shared = true;
  EXPECT_THAT(texts(), Each(HasSubstr("another program")));
}

TEST_F(Report, HasNoFiguresWithoutAWinner) {
  entry.result.winner.reset();
  entry.result.baseline = failed_trial(32, Outcome::wrong_answer);
  entry.result.failures = {failed_trial(32, Outcome::wrong_answer)};
  const std::string command = "rooftune run scale --problem large --set layout=plain tile=32";
  EXPECT_THAT(texts(), Each(HasSubstr("no configuration was correct")));
  EXPECT_THAT(report_text({entry}), AllOf(HasSubstr("wrong_answer: output[3] is 7"), HasSubstr(command)));
  for (const char* key : {"winner", "gain", "efficiency", "verdict", "stale"}) EXPECT_TRUE(json().at(key).is_null());
  EXPECT_EQ(json()["default"]["outcome"], "wrong_answer");
  EXPECT_EQ(json()["failures"][0]["reproducer"], command);
}

TEST_F(Report, JsonIsFlat) {
  const Json result = json();
  EXPECT_EQ(result.at("winner").at("configuration").at("tile"), 64);
  EXPECT_EQ(result.at("winner").at("seconds"), 100e-6);
  EXPECT_EQ(result.at("floor_seconds"), 60e-6);
  EXPECT_EQ(result.at("verdict"), "at_limit");
  EXPECT_EQ(result.at("ties"), Json::array());
  EXPECT_DOUBLE_EQ(result.at("gain"), 2.5);
  EXPECT_DOUBLE_EQ(result.at("efficiency"), 0.8);
  EXPECT_DOUBLE_EQ(result.at("knobs").at("tile").at("worth"), 1.5);
}

TEST_F(Report, OfOneTrialHasATimeOnlyIfItIsCorrect) {
  EXPECT_EQ(trial_json(entry, correct_trial(8, 160e-6))["verdict"], "headroom");
  EXPECT_THAT(trial_text(entry, correct_trial(8, 160e-6)), HasSubstr("headroom: 50%"));
  const Trial failure = failed_trial(8, Outcome::launch_failed);
  EXPECT_FALSE(trial_json(entry, failure).contains("seconds"));
  EXPECT_THAT(trial_text(entry, failure), AllOf(HasSubstr("launch_failed"), Not(HasSubstr("time"))));
}

TEST_F(Report, OfAProfileGivesEachRoofItsUnit) {
  EXPECT_THAT(profile_text(entry.profile),
              AllOf(ContainsRegex("DRAM read +1000 GB/s"), ContainsRegex("FP64 +5.00 TFLOP/s"),
                    ContainsRegex("empty launch +3.000 us")));
}

}  // namespace
}  // namespace rooftune
