#include "tuner/gpu/load_watch.h"

#include "tuner/support/stopwatch.h"

namespace rooftune {
namespace {

/// An idle card answers in about 10 us.
constexpr double longest_answer_seconds = 250e-6;
/// Of a timing's duration. It catches bursts that fell inside long samples and never between two.
constexpr double watched_share = 0.05;
constexpr double quiet_seconds = 0.025;
constexpr double patience_seconds = 0.5;

}  // namespace

void LoadWatch::ping() {
  harness_->launch("ping", 1, 1);
  const Stopwatch since_launch;
  // The clock is read before each query, so a host that is slow or descheduled can hide a wait but never feign one.
  while (true) {
    const bool is_late = since_launch.seconds() > longest_answer_seconds;
    if (driver().query(nullptr) != CUDA_ERROR_NOT_READY) return;
    has_waited_ = has_waited_ || is_late;
  }
}

/// Whether no ping has waited by the time that `seconds` more have passed.
bool LoadWatch::stays_quiet(double seconds) {
  for (const Stopwatch watched; !has_waited_ && watched.seconds() < seconds;) ping();
  return !has_waited_;
}

bool LoadWatch::becomes_quiet() {
  for (const Stopwatch waited; waited.seconds() < patience_seconds;) {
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
  // A load that lasts is not waited for again at every trial.
  const bool was_alone =
      is_loaded_ ? attempt(quiet_seconds) : attempt(0) || (becomes_quiet() && attempt(quiet_seconds));
  is_loaded_ = !was_alone;
  return was_alone;
}

}  // namespace rooftune
