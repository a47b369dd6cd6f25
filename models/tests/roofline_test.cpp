#include "models/roofline.h"

#include <gmock/gmock.h>

#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using testing::example_profile;

auto is_bound(double floor_microseconds, double attainable_microseconds, Limiter limiter) {
  using ::testing::DoubleNear;
  return ::testing::FieldsAre(DoubleNear(floor_microseconds * 1e-6, 1e-12),
                              DoubleNear(attainable_microseconds * 1e-6, 1e-12), limiter);
}

Bound cold(const Work& work, const Profile& profile = example_profile()) {
  return bound(work, profile, CacheMode::cold);
}
Bound warm(const Work& work) { return bound(work, example_profile(), CacheMode::warm); }

TEST(Roofline, ColdFloorCreditsOnlyWritesThatStayInL2) {
  EXPECT_THAT(cold({.read_bytes = 200e6, .write_bytes = 200e6}), is_bound(350, 403, Limiter::dram));
}

TEST(Roofline, WarmFloorCreditsReadsToo) {
  EXPECT_THAT(warm({.read_bytes = 200e6, .write_bytes = 200e6}), is_bound(300, 403, Limiter::dram));
}

TEST(Roofline, ColdWritesThatFitStillPassThroughL2) {
  EXPECT_THAT(cold({.write_bytes = 40e6}), is_bound(10, 43, Limiter::dram));
}

TEST(Roofline, WarmDataThatFitsHasNoFloorAndIsLimitedByL2) {
  EXPECT_THAT(warm({.read_bytes = 28e6}), is_bound(0, 5.5 + (97.5 / 5), Limiter::l2));
}

TEST(Roofline, FloorUsesTheBestDramRate) {
  Profile profile = example_profile();
  profile.roofs.dram_write_bytes_per_second = 2e12;
  EXPECT_DOUBLE_EQ(cold({.read_bytes = 1e9}, profile).floor_seconds, 500e-6);
}

TEST(Roofline, EachOnChipRoofCanLimit) {
  EXPECT_THAT(cold({.read_bytes = 1e6, .flops = 1e9}), is_bound(100, 103, Limiter::fp32));
  EXPECT_THAT(cold({.fp64_flops = 1e9}), is_bound(200, 203, Limiter::fp64));
  EXPECT_THAT(cold({.fp16_flops = 1e9}), is_bound(50, 53, Limiter::fp16));
  EXPECT_THAT(cold({.special_functions = 1e9}), is_bound(1000, 1003, Limiter::special_functions));
  EXPECT_THAT(cold({.shared_bytes = 1e9}), is_bound(50, 53, Limiter::shared));
  EXPECT_THAT(cold({.shared_atomics = 1e9}), is_bound(500, 503, Limiter::shared_atomics));
}

TEST(Roofline, SmallWorkIsLimitedByTheLaunch) {
  EXPECT_THAT(cold({}), is_bound(0, 3, Limiter::launch));
  EXPECT_THAT(cold({.read_bytes = 5e4}), is_bound(0.05, 3.05, Limiter::launch));
  EXPECT_THAT(cold({.read_bytes = 4e6}), is_bound(4, 7, Limiter::dram));
}

TEST(Roofline, InterpolatesByTheShareOfWrites) {
  Profile profile = example_profile();
  profile.roofs.cold_streams = {{.bytes = 8e6, .read_seconds = 12e-6, .write_seconds = 14e-6, .copy_seconds = 20e-6}};
  EXPECT_DOUBLE_EQ(cold({.read_bytes = 4e6, .write_bytes = 4e6}, profile).attainable_seconds, 20e-6);
  EXPECT_DOUBLE_EQ(cold({.read_bytes = 6e6, .write_bytes = 2e6}, profile).attainable_seconds, 16e-6);
  EXPECT_DOUBLE_EQ(cold({.read_bytes = 2e6, .write_bytes = 6e6}, profile).attainable_seconds, 17e-6);
}

TEST(Roofline, ExtrapolatesAtTheDramRate) {
  EXPECT_THAT(cold({.read_bytes = 4e9}), is_bound(4000, 4003, Limiter::dram));
}

TEST(Roofline, AttainableTimeIsNeverBelowTheFloor) {
  Profile profile = example_profile();
  profile.roofs.cold_streams = {{1e8, 50e-6, 50e-6, 50e-6}};
  EXPECT_THAT(cold({.read_bytes = 1e8}, profile), is_bound(100, 100, Limiter::dram));
}

TEST(Roofline, AMissingRoofLimitsNothing) {
  const Profile profile{.roofs = {.dram_read_bytes_per_second = 1e12}};
  EXPECT_THAT(cold({.read_bytes = 1e6, .flops = 1e12}, profile), is_bound(1, 1, Limiter::dram));
}

TEST(Verdict, FollowsEfficiencyUnlessTheFloorIsClearlyBeaten) {
  const Bound limit{.floor_seconds = 5, .attainable_seconds = 7};
  EXPECT_EQ(efficiency(limit, 14), 0.5);
  EXPECT_EQ(verdict(limit, 4.7), Verdict::impossible);
  EXPECT_EQ(verdict(limit, 4.8), Verdict::at_limit);
  EXPECT_EQ(verdict(limit, 10), Verdict::at_limit);
  EXPECT_EQ(verdict(limit, 10.1), Verdict::headroom);
  EXPECT_EQ(verdict(limit, 28), Verdict::headroom);
  EXPECT_EQ(verdict(limit, 28.1), Verdict::far_from_limit);
}

}  // namespace
}  // namespace rooftune
