// Timing with events, behind a gate that keeps the host's gaps out.
#pragma once

#include <functional>

#include "tuner/gpu/module.h"

namespace rooftune {

/// Puts work on the stream.
using Queue = std::function<void()>;

class Gate {
 public:
  /// `harness` must outlive it.
  explicit Gate(const Module& harness);

  /// One run of `work`, which must have run before: loading code would wait for the gate.
  double seconds_of(const Queue& work);

 private:
  using Event = Owned<CUevent, &Driver::event_destroy>;

  const Module* harness_;
  Owned<std::uint64_t*, &Driver::release_host> opened_;  ///< the last ticket that the gate lets through
  Event start_;
  Event stop_;
};

}  // namespace rooftune
