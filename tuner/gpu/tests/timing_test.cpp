#include "models/statistics.h"
#include "tuner/gpu/calibrate.h"
#include "tuner/gpu/tests/mock_bench.h"

namespace rooftune::testing {
namespace {

constexpr std::int64_t for_ever = std::numeric_limits<std::int64_t>::max();

using Timings = MockBench;

TEST_F(Timings, ChargeEachLaunchItsMeanWhateverCameBefore) {
  for (const CacheMode cache : {CacheMode::cold, CacheMode::warm}) {
    for (int launches = 1; launches <= 5; ++launches) {
      Measure request = pipeline_of(std::vector(launches, 3));
      request.cache = cache;
      for (int earlier = 0; earlier < 4; ++earlier) {
        mock.launches = earlier;
        EXPECT_NEAR(median(measure(request, bench).seconds.at(0)), 2e-6 + (launches * 3.25e-6), 1e-10) << launches;
      }
    }
  }
}

TEST_F(Timings, OfVeryShortLosersAreFreeOfThePhaseToo) {
  Measure request = pipeline_of({3});
  request.loser_seconds = 2e-6;
  for (int earlier = 0; earlier < 4; ++earlier) {
    mock.launches = earlier;
    EXPECT_NEAR(median(measure(request, bench).seconds.at(0)), 5.25e-6, 1e-10);
  }
}

TEST_F(Timings, SpendFewSamplesOnLosersAndOnLongWork) {
  Measure request = pipeline_of({1000});
  EXPECT_EQ(measure(request, bench).seconds.at(0).size(), 15);
  request.loser_seconds = 900e-6;
  EXPECT_EQ(measure(request, bench).seconds.at(0).size(), 3);
  EXPECT_EQ(measure(pipeline_of({9000}), bench).seconds.at(0).size(), 5);
}

TEST_F(Timings, AreMarkedForAsLongAsAnotherProgramLoadsTheCard) {
  const Measure request = pipeline_of({3});
  EXPECT_FALSE(measure(request, bench).card_was_shared);
  mock.loaded_launches = for_ever;
  EXPECT_TRUE(measure(request, bench).card_was_shared);
  EXPECT_TRUE(measure(request, bench).card_was_shared);
  mock.loaded_launches = 0;
  EXPECT_FALSE(measure(request, bench).card_was_shared);
}

TEST_F(Timings, AreMarkedWhileAnotherProgramsCopiesSlowEveryLaunch) {
  const Measure request = pipeline_of({3});
  EXPECT_FALSE(measure(request, bench).card_was_shared);
  mock.launch_delay_microseconds = 6;
  EXPECT_TRUE(measure(request, bench).card_was_shared);
  mock.launch_delay_microseconds = 0;
  EXPECT_FALSE(measure(request, bench).card_was_shared);
}

TEST_F(Timings, AreTakenAgainAfterALoadThatPasses) {
  int attempts = 0;
  mock.loaded_launches = mock.launches + 10;
  EXPECT_TRUE(bench.timer.run_alone([&] {
    ++attempts;
    bench.timer.sample({.work = [] {}});
  }));
  EXPECT_EQ(attempts, 2);
}

TEST_F(Timings, OfTheRoofsSayIfTheCardWasLoaded) {
  EXPECT_FALSE(was_calibrated_under_load(calibrate(Blob{}, bench.harness, bench.timer)));
  mock.loaded_launches = for_ever;
  EXPECT_TRUE(was_calibrated_under_load(calibrate(Blob{}, bench.harness, bench.timer)));
}

}  // namespace
}  // namespace rooftune::testing
