#include "tuner/gpu/timer.h"

#include "kernels/harness/phases.h"

namespace rooftune {
namespace {

/// L2 is not strictly least-recently-used, so it takes a few times its size to empty it.
constexpr std::int64_t flush_multiple = 4;
constexpr double dropped_clock_ratio = 0.97;
constexpr int first_samples = 3;
constexpr double sampling_budget_seconds = 0.05;
/// Below this, the phase of a few samples could make a loser.
constexpr double shortest_loser_seconds = 20e-6;
constexpr std::size_t phases = harness::launch_phases;

}  // namespace

Timer::Timer(const Harness& harness)
    : harness_(&harness),
      gate_(harness.module()),
      watch_(harness.module()),
      zeros_(flush_multiple * harness.device().l2_bytes, "emptying L2") {
  set_bytes(zeros_.span(), 0);
  time_once({.work = [] {}});
  clock_dropped();
}

void Timer::flush_l2() const {
  const std::int64_t vectors = zeros_.span().bytes / 16;
  harness_->spread(harness_->module(), "flush", vectors, zeros_.address(), vectors);
}

double Timer::time_once(const Timed& timed) {
  timed.reset();
  if (timed.cache == CacheMode::cold) flush_l2();
  const double seconds = gate_.seconds_of(timed.work);
  watch_.ping();
  return seconds;
}

/// Goes on from the samples in `seconds`, and returns the mean of each cycle.
std::vector<double> Timer::cycle_through_phases(const Timed& timed, std::vector<double> seconds) {
  while (seconds.size() < phases * phases) {
    if (seconds.size() % phases == 0) watch_.ping();
    seconds.push_back(time_once(timed));
  }
  std::vector<double> cycles(phases);
  for (std::size_t index = 0; index < seconds.size(); ++index) cycles[index % phases] += seconds[index] / phases;
  return cycles;
}

std::vector<double> Timer::sample(const Timed& timed) {
  if (timed.cache == CacheMode::warm) {
    timed.reset();
    timed.work();
  }
  std::vector<double> seconds(first_samples);
  for (double& run_seconds : seconds) run_seconds = time_once(timed);
  const double fastest = std::ranges::min(seconds);
  if (fastest > std::max(timed.loser_seconds, shortest_loser_seconds)) return seconds;
  if (fastest < harness::short_work_seconds) return cycle_through_phases(timed, std::move(seconds));
  const int wanted = static_cast<int>(std::min<double>(sampling_budget_seconds / fastest, timed.most_samples));
  while (std::ssize(seconds) < wanted) seconds.push_back(time_once(timed));
  return seconds;
}

bool Timer::clock_dropped() {
  const auto hertz = harness_->result_of<double>(
      [&](CUdeviceptr result) { harness_->module().launch("measure_clock", 1, 1, result); });
  highest_hertz_ = std::max(highest_hertz_, std::min(hertz, harness_->device().clock_hertz));
  return hertz < dropped_clock_ratio * highest_hertz_;
}

}  // namespace rooftune
