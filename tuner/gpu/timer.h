// How many samples some work gets, and what is made of them.
#pragma once

#include <limits>
#include <vector>

#include "tuner/gpu/harness.h"
#include "tuner/gpu/load_watch.h"

namespace rooftune {

struct Timed {
  Queue work;           ///< must have run before
  Queue reset = [] {};  ///< precedes each run, untimed
  CacheMode cache = CacheMode::cold;
  int most_samples = 15;                                           ///< unless the work is short
  double loser_seconds = std::numeric_limits<double>::infinity();  ///< slower work gets few samples
};

class Timer {
 public:
  /// `harness` must outlive it.
  explicit Timer(const Harness& harness);

  /// Estimates of the seconds of one run. Their median is the figure.
  std::vector<double> sample(const Timed& timed);

  /// For a `timing` that calls `sample`: see LoadWatch.
  bool run_alone(const std::function<void()>& timing) { return watch_.run_alone(timing); }

  /// Whether the SM clock is now clearly below the highest that it has been seen at.
  bool clock_dropped();

 private:
  double time_once(const Timed& timed);
  std::vector<double> cycle_through_phases(const Timed& timed, std::vector<double> seconds);
  void flush_l2() const;

  const Harness* harness_;
  Gate gate_;
  LoadWatch watch_;
  DeviceMemory zeros_;
  double highest_hertz_ = 0;
};

}  // namespace rooftune
