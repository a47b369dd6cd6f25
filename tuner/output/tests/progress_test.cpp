#include "tuner/output/progress.h"

#include <gmock/gmock.h>

#include "tuner/store/tests/examples.h"

namespace rooftune {
namespace {

using testing::correct_trial;
using ::testing::ElementsAre;
using testing::example_subject;
using testing::failed_trial;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Progress, PlainLinesGiveEachNewBestAndAnOccasionalCount) {
  ProgressLines lines(example_subject(), 10, std::nullopt, false);
  EXPECT_THAT(lines.add(correct_trial(8, 2e-3), true, 1),
              ElementsAre("scale/large: best 2.000 ms: layout=padded tile=8"));
  EXPECT_THAT(lines.add(correct_trial(16, 3e-3), true, 2), IsEmpty());
  EXPECT_THAT(lines.add(correct_trial(32, 3e-3), true, 6), ElementsAre("scale/large: 3/10, 14 s left, best 2.000 ms"));
  EXPECT_THAT(lines.add(correct_trial(64, 3e-3), true, 7), IsEmpty());
}

TEST(Progress, TimeLeftIgnoresTrialsFromTheJournal) {
  ProgressLines lines(example_subject(), 4, std::nullopt, true);
  EXPECT_THAT(lines.add(correct_trial(8, 2e-3), false, 0), IsEmpty());
  EXPECT_THAT(lines.add(correct_trial(16, 1e-3), true, 10), IsEmpty());
  EXPECT_EQ(lines.bar(10, 80), "scale/large [##########          ] 2/4, 20 s left, best 1.000 ms");
  EXPECT_EQ(lines.bar(10, 15), "scale/large [#");
}

TEST(Progress, ABudgetBoundsTheTimeLeft) {
  ProgressLines lines(example_subject(), 1000, 40, true);
  lines.add(correct_trial(8, 2e-3), true, 10);
  EXPECT_THAT(lines.bar(10, 80), HasSubstr("[#####               ] 1/1000, 30 s left"));
  EXPECT_THAT(lines.bar(50, 80), HasSubstr("[####################] 1/1000, 0 s left"));
}

TEST(Progress, ListsTenFailuresOfAnOutcomeAndCountsTheRestOnce) {
  ProgressLines lines(example_subject(), std::nullopt, std::nullopt, true);
  for (int tile = 0; tile < 13; ++tile) {
    EXPECT_EQ(lines.add(failed_trial(tile, Outcome::wrong_answer), true, 0).size(), tile < 10 ? 2 : 0);
  }
  EXPECT_THAT(lines.add(failed_trial(99, Outcome::faulted), true, 0),
              ElementsAre("scale/large: faulted: output[3] is 7",
                          "  rooftune run scale --problem large --set layout=plain tile=99"));
  EXPECT_THAT(lines.take_unlisted_failures(), ElementsAre("scale/large: 3 more wrong_answer, not listed"));
  EXPECT_THAT(lines.take_unlisted_failures(), IsEmpty());
}

TEST(Progress, APipeGetsNoControlCharacters) {
  ::testing::internal::CaptureStderr();
  {
    Progress progress(example_subject(), 1, 90);
    progress.trial_finished(correct_trial(8, 2e-3), true);
    progress.confirming(1);
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(),
            "scale/large: tuning 1 configuration for at most 90 s\n"
            "scale/large: best 2.000 ms: layout=padded tile=8\n"
            "scale/large: confirming 1 finalist after 1 trial\n");
}

}  // namespace
}  // namespace rooftune
