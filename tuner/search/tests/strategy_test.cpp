#include "tuner/search/strategy.h"

#include <gmock/gmock.h>

#include "tuner/spec/tests/space_examples.h"

namespace rooftune {
namespace {

using testing::digit_knobs;
using testing::space_of;

std::vector<Point> proposals(StrategyKind kind, const Space& space, std::uint64_t seed, std::size_t limit = SIZE_MAX) {
  const auto strategy = make_strategy(kind, space, seed);
  std::vector<Point> points;
  while (points.size() < limit) {
    const std::optional<Point> point = strategy->ask();
    if (!point) {
      EXPECT_EQ(strategy->ask(), std::nullopt);
      break;
    }
    strategy->tell(*point, 1.0);
    points.push_back(*point);
  }
  return points;
}

TEST(Exhaustive, ProposesEveryValidPointInOrder) {
  EXPECT_THAT(proposals(StrategyKind::exhaustive, space_of(digit_knobs(2), {"k0 + k1 == 2"}), 0),
              ::testing::ElementsAre(Point{0, 2}, Point{1, 1}, Point{2, 0}));
}

TEST(Random, ProposesEveryValidPointExactlyOnce) {
  const Space space = space_of(digit_knobs(3), {"k0 < k2"});
  std::vector<Point> points = proposals(StrategyKind::random, space, 1);
  EXPECT_FALSE(std::ranges::is_sorted(points));
  std::ranges::sort(points);
  EXPECT_EQ(points.size(), 450);
  EXPECT_EQ(points, proposals(StrategyKind::exhaustive, space, 0));
}

TEST(Random, RepeatsItsOrderOnlyForTheSameSeed) {
  const Space space = space_of(digit_knobs(2));
  EXPECT_EQ(proposals(StrategyKind::random, space, 7), proposals(StrategyKind::random, space, 7));
  EXPECT_NE(proposals(StrategyKind::random, space, 7), proposals(StrategyKind::random, space, 8));
}

TEST(Random, FavoursNoPointInALopsidedSpace) {
  // One of the 11 valid points has k0 = 0. Choosing knob by knob would give it half of the time.
  const Space space = space_of({{"k0", "[0, 1]"}, {"k1", "range(10)"}}, {"k0 == 1 or k1 == 0"});
  int lone = 0;
  for (int seed = 0; seed < 1100; ++seed) lone += proposals(StrategyKind::random, space, seed, 1)[0][0] == 0 ? 1 : 0;
  EXPECT_NEAR(lone, 100, 40);
}

TEST(Random, StartsAtOnceInASpaceTooLargeToCount) {
  const Space space = space_of(digit_knobs(12), {"k0+k1+k2+k3+k4+k5+k6+k7+k8+k9+k10+k11 < 60"});
  EXPECT_EQ(proposals(StrategyKind::random, space, 1, 100).size(), 100);
}

TEST(Random, FindsTenValidPointsAmongATrillion) {
  std::vector<std::string> all_equal;
  for (int knob = 1; knob < 12; ++knob) all_equal.push_back(formatted("k{} == k{}", knob - 1, knob));
  EXPECT_EQ(proposals(StrategyKind::random, space_of(digit_knobs(12), all_equal), 1).size(), 10);
}

TEST(Random, DrawsValidPointsThatAreRareYetTooManyToList) {
  std::vector<std::string> pairs_equal;
  pairs_equal.reserve(20);
  for (int knob = 0; knob < 20; ++knob) pairs_equal.push_back(formatted("k{} == k{}", knob, knob + 20));
  const std::vector<Point> points = proposals(StrategyKind::random, space_of(digit_knobs(40), pairs_equal), 1, 50);
  EXPECT_EQ(points.size(), 50);
  for (const Point& point : points) EXPECT_TRUE(std::equal(point.begin(), point.begin() + 20, point.begin() + 20));
}

}  // namespace
}  // namespace rooftune
