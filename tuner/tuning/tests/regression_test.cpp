#include "tuner/tuning/regression.h"

#include <gmock/gmock.h>

#include <random>

namespace rooftune {
namespace {

using ::testing::HasSubstr;

Timing around(double microseconds, double spread = 0.005) {
  const double seconds = microseconds * 1e-6;
  return {seconds, seconds * (1 - spread), seconds * (1 + spread)};
}

/// Makes attempts for as long as they are asked for.
template <class Attempt>
Judgement judged(const Timing& stored, const Attempt& attempt) {
  for (std::vector<Trial> attempts{attempt()};; attempts.push_back(attempt())) {
    if (const auto judgement = judge_attempts(stored, attempts)) return *judgement;
  }
}

Change change_after(double stored, const std::vector<double>& microseconds) {
  std::size_t next = 0;
  const Change change = judged(around(stored), [&] { return Trial{.timing = around(microseconds.at(next++))}; }).change;
  EXPECT_EQ(next, microseconds.size());
  return change;
}

TEST(Regression, OneProcessCanPassAWinnerButOnlyTwoCanFailIt) {
  EXPECT_EQ(change_after(100, {102}), Change::unchanged);
  EXPECT_EQ(change_after(100, {80}), Change::faster);
  EXPECT_EQ(change_after(100, {104, 104}), Change::unchanged);
  EXPECT_EQ(change_after(100, {110, 110}), Change::slower);
  EXPECT_EQ(change_after(100, {120, 100, 100}), Change::unchanged);
  EXPECT_EQ(change_after(100, {104, 110, 110, 110}), Change::slower);
  EXPECT_EQ(change_after(100, {104, 106, 104, 106}), Change::inconclusive);
}

TEST(Regression, TheScatterOfALaunchIsNoSlowdownOfAShortKernel) {
  EXPECT_EQ(change_after(4, {4.3, 4.3}), Change::unchanged);
  EXPECT_EQ(change_after(4, {4.5, 4.5}), Change::slower);
}

TEST(Regression, TellsTenPercentFromNothingThoughEachProcessShiftsTenMicroseconds) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  const auto in_a_process = [&](double microseconds) {
    return around(microseconds + std::uniform_real_distribution(-0.2, 0.2)(random));
  };
  for (int run = 0; run < 1000; ++run) {
    const Timing stored = in_a_process(10);
    ASSERT_EQ(judged(stored, [&] { return Trial{.timing = in_a_process(10)}; }).change, Change::unchanged);
    ASSERT_EQ(judged(stored, [&] { return Trial{.timing = in_a_process(11)}; }).change, Change::slower);
  }
}

TEST(Regression, SaysWhyItCannotTell) {
  const auto reason = [](const Trial& attempt) {
    const Judgement judgement = judged(around(100), [&] { return attempt; });
    EXPECT_EQ(judgement.change, Change::inconclusive);
    return judgement.reason;
  };
  EXPECT_THAT(reason({.timing = around(120), .clock_dropped = true}), HasSubstr("clock"));
  EXPECT_THAT(reason({.timing = around(120), .card_was_shared = true}), HasSubstr("another program"));
  EXPECT_THAT(reason({.timing = around(110, 0.2)}), HasSubstr("scatter"));
  EXPECT_THAT(reason({.timing = around(100, 0.2)}), HasSubstr("scatter"));
  EXPECT_THAT(reason({.outcome = Outcome::launch_failed, .detail = "out of memory", .is_transient = true}),
              HasSubstr("out of memory"));
}

TEST(Regression, ASlowerCardExcusesOnlyWhatItExplains) {
  const Roofs stored{.dram_copy_bytes_per_second = 1.1e12, .fp32_flops_per_second = 1e13, .launch_seconds = 3e-6};
  const auto change = [&](double microseconds, double bytes_per_second, double launch_seconds) {
    const Roofs today{.dram_copy_bytes_per_second = bytes_per_second,
                      .fp32_flops_per_second = 1e13,
                      .launch_seconds = launch_seconds};
    return judge_against_control(around(10), microseconds * 1e-6, stored, today).change;
  };
  EXPECT_EQ(change(10.6, 1.09e12, 3.3e-6), Change::slower);
  EXPECT_EQ(change(11, 1e12, 3e-6), Change::inconclusive);
  EXPECT_EQ(change(11, 1.1e12, 4e-6), Change::inconclusive);
  EXPECT_EQ(change(12, 1e12, 3e-6), Change::slower);
}

}  // namespace
}  // namespace rooftune
