#include "models/statistics.h"

#include <gmock/gmock.h>

#include <numeric>

namespace rooftune {
namespace {

using ::testing::FieldsAre;

/// `count`, `count - 1`... 1, so that each value is its own rank.
std::vector<double> ranks(std::size_t count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

TEST(Median, IsTheMiddleValueOrTheMeanOfTwo) {
  EXPECT_EQ(median({7}), 7);
  EXPECT_EQ(median({9, 1, 100}), 9);
  EXPECT_EQ(median({4, 1, 100, 2}), 3);
}

TEST(Summarize, GivesTheRangeOfFewerThanNineRounds) {
  EXPECT_THAT(summarize(ranks(1)), FieldsAre(1, 1, 1));
  EXPECT_THAT(summarize(ranks(8)), FieldsAre(4.5, 1, 8));
}

TEST(Summarize, GivesTheRanksOfTheSignTest) {
  EXPECT_THAT(summarize(ranks(9)), FieldsAre(5, 2, 8));
  EXPECT_THAT(summarize(ranks(20)), FieldsAre(10.5, 6, 15));
  EXPECT_THAT(summarize(ranks(100)), FieldsAre(50.5, 40, 61));
}

TEST(Summarize, ApproachesTheNormalIntervalForManyRounds) {
  EXPECT_NEAR(summarize(ranks(10000)).low_seconds, 5000 - (1.96 * 50), 1);
}

TEST(IsTie, NeedsOverlappingIntervalsOrCloseMedians) {
  EXPECT_TRUE(is_tie({100, 95, 105}, {101.9, 101, 112}));
  EXPECT_TRUE(is_tie({100.4, 100.4, 100.4}, {100, 100, 100}));
  EXPECT_FALSE(is_tie({100, 99.9, 100.1}, {100.6, 100.5, 100.7}));
  EXPECT_FALSE(is_tie({110, 106, 112}, {100, 95, 105}));
}

TEST(IsTie, AWideIntervalHidesNoMoreThanTwoPercent) { EXPECT_FALSE(is_tie({100, 95, 120}, {102.1, 102, 112})); }

}  // namespace
}  // namespace rooftune
