#include "tuner/spec/space.h"

#include <gmock/gmock.h>

#include "tuner/spec/tests/space_examples.h"

namespace rooftune {
namespace {

using testing::digit_knobs;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;
using testing::space_of;
using ::testing::StartsWith;

std::vector<Point> points_of(const Space& space) {
  std::vector<Point> points;
  for (std::optional<Point> point = space.first(); point; point = space.next(*point)) points.push_back(*point);
  return points;
}

Space tiles() {
  return space_of(
      {{"tile", "[32, 64]"}, {"warps", "[8, 64]"}, {"layout", "['plain', 'padded']"}, {"fast", "[False, True]"}},
      {"warps <= tile"});
}

TEST(Space, CountsGemmAsKernelTunerDoes) {
  testing::KnobTexts knobs{{"MWG", "[16, 32, 64, 128]"}, {"NWG", "[16, 32, 64, 128]"}, {"KWG", "[16, 32]"}};
  for (const char* name : {"MDIMC", "NDIMC", "MDIMA", "NDIMB"}) knobs.emplace_back(name, "[8, 16, 32]");
  for (const char* name : {"VWM", "VWN"}) knobs.emplace_back(name, "[1, 2, 4, 8]");
  for (const char* name : {"STRM", "STRN", "SA", "SB"}) knobs.emplace_back(name, "[0, 1]");
  const Space space = space_of(
      knobs, {"MWG % (MDIMC * VWM) == 0", "NWG % (NDIMC * VWN) == 0", "MWG % (MDIMA * VWM) == 0",
              "NWG % (NDIMB * VWN) == 0", "KWG % ((MDIMC * NDIMC)/MDIMA) == 0", "KWG % ((MDIMC * NDIMC)/NDIMB) == 0",
              "not (MWG == 128 and NWG == 128 and MDIMC == 8 and NDIMC == 8)"});
  EXPECT_EQ(space.total(), 663'552);
  EXPECT_EQ(space.count(50'000), 116'928);
  EXPECT_EQ(space.count(100), std::nullopt);
}

TEST(Space, ListsInterleavedGroupsOfKnobsInLexicographicOrder) {
  std::vector<Point> expected;
  for (std::uint32_t number = 0; number < 10'000; ++number) {
    const Point digits{number / 1000, number / 100 % 10, number / 10 % 10, number % 10};
    if (digits[0] + digits[2] == 12 && digits[1] > 2 * digits[3]) expected.push_back(digits);
  }
  const Space space = space_of(digit_knobs(4), {"k0 + k2 == n", "k1 > 2 * k3", "sm_count == 100"});
  EXPECT_EQ(points_of(space), expected);
  EXPECT_EQ(space.count(), expected.size());
  EXPECT_EQ(space.baseline(), expected.front());
}

TEST(Space, HasOnePointWithoutKnobs) {
  EXPECT_THAT(points_of(space_of({})), ElementsAre(Point{}));
  EXPECT_EQ(space_of({}).count(), 1);
}

TEST(Space, CountsHugeSpacesUpTo64Bits) {
  EXPECT_EQ(space_of(digit_knobs(12), {"k0 < k11"}).count(), 450'000'000'000);
  EXPECT_EQ(space_of(digit_knobs(20)).count(), std::nullopt);
}

TEST(Space, NamesTheConditionThatLeavesNothing) {
  const auto error_of = [](const std::vector<std::string>& conditions) {
    return input_error_of([&] { space_of(digit_knobs(12), conditions); });
  };
  EXPECT_THAT(error_of({"k0 < 5", "k11 > n"}), StartsWith(R"(where[1]: no configuration meets "k11 > n" for problem)"));
  EXPECT_THAT(error_of({"k3 < 5", "k3 > 5", "k0 < 5"}), HasSubstr(R"("k3 > 5" and the conditions before it)"));
  EXPECT_THAT(error_of({"n < 0"}), StartsWith("where[0]: no configuration"));
}

TEST(Space, AnErrorIsForgivenOnlyWhereAnotherConditionExcludesThePoint) {
  const testing::KnobTexts knobs{{"a", "[4]"}, {"b", "[2, 0, 3]"}, {"c", "[1, 2]"}};
  EXPECT_EQ(space_of(knobs, {"b != 0", "a % b == 0"}).count(), 2);
  EXPECT_EQ(space_of(knobs, {"a % b == 0", "b != 0"}).count(), 2);
  EXPECT_EQ(points_of(space_of(knobs, {"a % b == 0", "b * c != 0"})).size(), 2);
  const Space unguarded = space_of(knobs, {"a % b == 0"});
  const std::string message = R"(where[0]: division by zero, in "a % b == 0" with a=4 b=0)";
  EXPECT_EQ(input_error_of([&] { std::ignore = unguarded.count(); }), message);
  EXPECT_EQ(input_error_of([&] { points_of(unguarded); }), message);
}

TEST(Space, SuggestsTheKnobForAnUnknownName) {
  EXPECT_THAT(input_error_of([] { space_of({{"tile", "[1]"}}, {"tlie > 0"}); }), HasSubstr(R"(did you mean "tile")"));
}

TEST(Space, FindsConfigurationsWithDefaultsForMissingKnobs) {
  EXPECT_EQ(tiles().find({{"tile", 64.0}, {"layout", "padded"}}), Point({1, 0, 1, 0}));
  EXPECT_EQ(tiles().find({{"warps", 64L}}), std::nullopt);
  EXPECT_EQ(tiles().find({{"tile", 48L}}), std::nullopt);
  EXPECT_EQ(tiles().find({{"pad", 0L}}), std::nullopt);
}

TEST(Space, AppliesSettingsToTheBaseline) {
  const Space space = tiles();
  EXPECT_EQ(to_text(space.configuration(space.with_settings({"warps=64", "tile=64", "fast=True"}))),
            "fast=true layout=plain tile=64 warps=64");
}

TEST(Space, ExplainsABadSetting) {
  const auto error_of = [](const std::string& setting) {
    return input_error_of([&] { std::ignore = tiles().with_settings({setting}); });
  };
  EXPECT_THAT(error_of("tile"), HasSubstr("expected knob=value"));
  EXPECT_THAT(error_of("tiles=32"), HasSubstr(R"(did you mean "tile")"));
  EXPECT_THAT(error_of("tile=48"), HasSubstr("expected one of: 32, 64"));
  EXPECT_THAT(error_of("warps=64"), StartsWith(R"(where[0]: "warps <= tile" is false with tile=32 warps=64)"));
}

TEST(Space, OfARecordingHoldsExactlyItsConfigurations) {
  const auto pair = [](std::int64_t a, std::int64_t b) { return Assignment{{"a", a}, {"b", b}}; };
  const std::vector<Assignment> recorded{pair(2, 5), pair(1, 6), pair(2, 7), pair(2, 5)};
  const Space space(recorded, pair(9, 7));
  EXPECT_THAT(points_of(space), ElementsAre(Point{0, 1}, Point{1, 0}, Point{1, 2}));
  EXPECT_EQ(space.count(), 3);
  EXPECT_EQ(space.configuration(space.baseline()), pair(1, 6));
  EXPECT_EQ(space.find({{"a", 2L}}), Point({1, 2}));
  EXPECT_EQ(space.find(pair(1, 5)), std::nullopt);
  EXPECT_EQ(Space(recorded, pair(2, 7)).baseline(), Point({1, 2}));
}

TEST(Space, RefusesAnEmptyOrRaggedRecording) {
  EXPECT_THAT(input_error_of([] { Space({}, {}); }), HasSubstr("no configurations"));
  EXPECT_THAT(input_error_of([] { Space({{{"a", 1L}}, {{"b", 1L}}}, {}); }), HasSubstr("different knobs"));
}

TEST(Census, DrawsEvenlyWhereItKeepsOnlySomePoints) {
  const Census census = space_of(digit_knobs(5), {"k0 + k1 + k2 + k3 + k4 >= 0"}).census(UINT64_MAX).value();
  std::mt19937_64 random(1);
  std::vector<int> tally(20);
  for (int draw = 0; draw < 5000; ++draw) {
    const Point point = census.draw(random);
    ++tally[point.front()];
    ++tally[10 + point.back()];
  }
  EXPECT_THAT(tally, ::testing::Each(::testing::AllOf(::testing::Gt(400), ::testing::Lt(600))));
}

}  // namespace
}  // namespace rooftune
