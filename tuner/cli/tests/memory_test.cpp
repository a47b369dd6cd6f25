// What a long tune keeps in memory. scripts/benchmarks/memory_growth.py measures the workers and the device too.
#include "tuner/cli/tests/stuck.h"

namespace rooftune::testing {
namespace {

using LongTunes = StuckProject;

TEST_F(LongTunes, TheSupervisorKeepsLessThanAKilobyteForEachTrial) {
  constexpr int trials = 800;
  write(with(pretended({10}),
             formatted(R"json("knobs": {{"microseconds": {{"values": "range(9, 9 + {})"}}}})json", trials)));
  hold("confirming");
  const Background tune = start("tune kernel.json --jobs 2");
  const auto resident_bytes = [&] {
    const std::vector<LiveProcess> processes = tune.processes();
    const auto supervisor = std::ranges::find(processes, tune.id(), &LiveProcess::id);
    return supervisor == processes.end() ? 0 : supervisor->resident_bytes;
  };
  ASSERT_TRUE(eventually([&] { return swept_count() >= 200; }));
  const std::int64_t early_bytes = resident_bytes();
  const auto later_trials = trials - static_cast<std::int64_t>(swept_count());
  wait_until_held();
  EXPECT_LT(resident_bytes() - early_bytes, 1000 * later_trials);
}

}  // namespace
}  // namespace rooftune::testing
