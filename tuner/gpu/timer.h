// Timing with events, behind a gate.
#pragma once

#include <functional>
#include <vector>

#include "tuner/gpu/harness.h"

namespace rooftune {

/// Puts work on the stream.
using Queue = std::function<void()>;

class Timer {
 public:
  /// `harness` must outlive it.
  explicit Timer(const Harness& harness);

  /// The seconds of `count` runs of `work`, which must have run before: loading code would wait for the gate.
  /// `reset` precedes each run, untimed.
  std::vector<double> sample(int count, CacheMode cache, const Queue& work, const Queue& reset = [] {});

  /// Whether the SM clock is now clearly below the highest that it has been seen at.
  bool clock_dropped();

 private:
  using Event = Owned<CUevent, &Driver::event_destroy>;

  double time_once(const Queue& work);
  void flush_l2() const;

  const Harness* harness_;
  DeviceMemory zeros_;
  Owned<std::uint64_t*, &Driver::release_host> opened_;  ///< the last ticket that the gate lets through
  Event start_;
  Event stop_;
  double highest_hertz_ = 0;
};

}  // namespace rooftune
