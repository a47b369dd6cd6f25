// Timing as rooftune does it: between events, behind a gate, with a cold L2.
#pragma once

#include <functional>

#include "kernels/baselines/support/arena.h"

namespace baselines {

/// Puts work on the default stream, and does not wait for it.
using Queue = std::function<void()>;

class Stopwatch {
 public:
  /// Also brings an idle GPU up to its clocks.
  Stopwatch();

  /// A median, after one run that loads the kernels.
  double seconds(const Queue& work);

 private:
  cudaEvent_t make_event();
  void flush_l2() const;
  double sample(const Queue& work);
  double over_phases(const Queue& work);

  Arena arena_;
  long long zero_vectors_;
  uint4* zeros_;
  cudaEvent_t start_;
  cudaEvent_t stop_;
  unsigned long long* opened_ = nullptr;  ///< in host memory: the last ticket that the gate may pass
};

}  // namespace baselines
