#include "tuner/gpu/load_watch.h"

#include <algorithm>

#include "models/statistics.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {
namespace {

/// An idle H100 answers in 5 us. Going over to another process and back takes it 270 us.
constexpr double longest_answer_seconds = 100e-6;
constexpr int launch_samples = 5;
constexpr double slowed_launch_ratio = 1.6;
/// Of a timing's duration. It catches bursts that fell inside long samples and never between two.
constexpr double watched_share = 0.05;
constexpr double quiet_seconds = 0.025;
constexpr double patience_seconds = 0.5;

}  // namespace

void LoadWatch::ping() {
  harness_->launch("ping", 1, 1);
  // The clock is read before each query, so a host that is slow or descheduled can hide a wait but never feign one.
  for (const Stopwatch since_launch; !has_waited_;) {
    const bool is_late = since_launch.seconds() > longest_answer_seconds;
    if (driver().query(nullptr) != CUDA_ERROR_NOT_READY) return;
    has_waited_ = is_late;
  }
}

bool LoadWatch::launches_are_slow() {
  std::vector<double> samples(launch_samples);
  for (double& sample : samples) sample = gate_.seconds_of([&] { harness_->launch("ping", 1, 1); });
  const double seconds = median(samples);
  quickest_launch_seconds_ = std::min(quickest_launch_seconds_, seconds);
  return seconds > slowed_launch_ratio * quickest_launch_seconds_;
}

/// Whether nothing has shown by the time that `seconds` more have passed.
bool LoadWatch::stays_quiet(double seconds) {
  for (const Stopwatch watched; !has_waited_ && watched.seconds() < seconds;) ping();
  return !has_waited_ && !launches_are_slow();
}

bool LoadWatch::becomes_quiet() {
  for (const Stopwatch waited; waited.seconds() < patience_seconds;) {
    synchronize();
    has_waited_ = false;
    if (stays_quiet(quiet_seconds)) return true;
  }
  return false;
}

bool LoadWatch::run_alone(const std::function<void()>& timing) {
  const auto attempt = [&](double least_watched_seconds) {
    has_waited_ = false;
    const Stopwatch stopwatch;
    timing();
    return stays_quiet(std::max(least_watched_seconds, watched_share * stopwatch.seconds()));
  };
  bool was_alone = attempt(last_timing_ == History::alone ? 0 : quiet_seconds);
  // A load that lasts is not waited for again at every trial.
  if (!was_alone && last_timing_ != History::shared) was_alone = becomes_quiet() && attempt(quiet_seconds);
  last_timing_ = was_alone ? History::alone : History::shared;
  return was_alone;
}

}  // namespace rooftune
