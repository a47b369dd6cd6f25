#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "tuner/search/features.h"
#include "tuner/search/gaussian_process.h"
#include "tuner/search/strategy.h"
#include "tuner/spec/tests/space_examples.h"

namespace rooftune {
namespace {

using testing::digit_knobs;
using testing::space_of;
using Timer = std::function<std::optional<double>(const Point&)>;

/// Fastest where every index is 6.
double bowl(const Point& point) {
  double seconds = 1;
  for (const std::uint32_t index : point) seconds += std::pow(index - 6.0, 2);
  return seconds;
}

/// What it proposes after hearing the baseline, with `in_flight` points outstanding.
std::vector<Point> search(const Space& space, const Timer& timer, std::size_t limit, std::size_t in_flight = 1,
                          std::uint64_t seed = 1) {
  const auto strategy = make_strategy(StrategyKind::guided, space, seed);
  strategy->tell(space.baseline(), timer(space.baseline()));
  std::vector<Point> points;
  while (points.size() < limit) {
    const std::optional<Point> point = strategy->ask();
    if (!point) break;
    points.push_back(*point);
    if (points.size() < in_flight) continue;
    const Point& oldest = points[points.size() - in_flight];
    strategy->tell(oldest, timer(oldest));
  }
  return points;
}

TEST(Guided, ProposesEveryValidPointExactlyOnceWhateverItHears) {
  const Space space = space_of(digit_knobs(2), {"k0 < k1"});
  std::vector<Point> valid;
  for (std::optional<Point> point = space.first(); point; point = space.next(*point)) valid.push_back(*point);
  const Timer failing = [](const Point&) { return std::nullopt; };
  const Timer level = [](const Point&) { return 1.0; };
  for (const Timer& timer : {Timer(bowl), failing, level}) {
    EXPECT_THAT(search(space, timer, SIZE_MAX, 4), ::testing::UnorderedElementsAreArray(valid));
  }
}

TEST(Guided, ProposesTheOnlyPointOfASpaceWithoutKnobs) { EXPECT_EQ(search(space_of({}), bowl, SIZE_MAX).size(), 1); }

TEST(Guided, RepeatsItsOrderOnlyForTheSameSeed) {
  const Space space = space_of(digit_knobs(3));
  EXPECT_EQ(search(space, bowl, 14, 2, 7), search(space, bowl, 14, 2, 7));
  EXPECT_NE(search(space, bowl, 14, 2, 7), search(space, bowl, 14, 2, 8));
}

TEST(Guided, FindsTheBestOfAThousandPointsInFiftyTrials) {
  EXPECT_THAT(search(space_of(digit_knobs(3)), bowl, 50), ::testing::Contains(Point{6, 6, 6}));
}

TEST(Guided, AvoidsTheHalfThatFails) {
  const auto fails = [](const Point& point) { return point[0] < 5; };
  const Timer timer = [&](const Point& point) { return fails(point) ? std::nullopt : std::optional(bowl(point)); };
  const std::vector<Point> points = search(space_of(digit_knobs(3)), timer, 50);
  EXPECT_LT(std::count_if(points.begin() + 10, points.end(), fails), 10);
}

TEST(Guided, LearnsFromMorePointsThanItRemembersThoughItProposedNone) {
  const Space space = space_of(digit_knobs(3));
  const auto strategy = make_strategy(StrategyKind::guided, space, 1);
  const Point best{6, 6, 6};
  for (std::optional<Point> point = space.first(); point; point = space.next(*point)) {
    if (*point != best) strategy->tell(*point, bowl(*point));
  }
  EXPECT_EQ(strategy->ask(), best);
}

TEST(Guided, StartsAtOnceInASpaceTooLargeToCount) {
  const Space space = space_of(digit_knobs(12), {"k0+k1+k2+k3+k4+k5+k6+k7+k8+k9+k10+k11 < 60"});
  const std::vector<Point> points = search(space, bowl, 16);
  EXPECT_EQ(points.size(), 16);
  for (const Point& point : points) EXPECT_LT(std::reduce(point.begin(), point.end()), 60);
}

TEST(GaussianProcess, GrowsSureNearAPendingInputAndKeepsItsMean) {
  GaussianProcess process({1});
  process.condition({{0}, {0.2F}}, {-1, 1});
  const Prediction before = process.predict({{0.95F}}).front();
  process.condition({{0}, {0.2F}, {1}}, {-1, 1});
  const Prediction after = process.predict({{0.95F}}).front();
  EXPECT_NEAR(after.mean, before.mean, 1e-4);
  EXPECT_LT(after.deviation, before.deviation / 2);
}

TEST(Features, GiveTheExactValueItsSizeWhetherItIsAPowerOfTwoAndTheProductOfAxes) {
  const Space space =
      space_of({{"tile_x", "[1, 3, 9]"}, {"tile_y", "[1, 2, 4]"}, {"fixed", "[7]"}, {"way", "['a', 'b']"}});
  const std::vector<float> expected{1, 0.5F, 0, 2, 1, std::log(12.0F) / std::log(36.0F), 1};
  EXPECT_THAT(Features(space.knobs()).of({1, 2, 0, 1}), ::testing::Pointwise(::testing::FloatNear(1e-5F), expected));
}

}  // namespace
}  // namespace rooftune
