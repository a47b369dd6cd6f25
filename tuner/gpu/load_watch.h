// Noticing another program's work on the card.
#pragma once

#include <functional>

#include "tuner/gpu/module.h"

namespace rooftune {

/// A card runs one process at a time, so while another has work on it, a launch waits for the end of that one's time
/// slice. This needs no permission, and an idle context does not show.
class LoadWatch {
 public:
  /// `harness` must outlive it.
  explicit LoadWatch(const Module& harness) : harness_(&harness) {}

  /// Makes one launch, and notes whether it had to wait. Nothing else may be queued.
  void ping();

  /// Runs `timing`, which pings after each sample, and again if a load came and went. Returns whether its last run
  /// had the card to itself.
  bool run_alone(const std::function<void()>& timing);

 private:
  bool stays_quiet(double seconds);
  bool becomes_quiet();

  const Module* harness_;
  bool has_waited_ = false;
  bool is_loaded_ = false;  ///< the last timing was not alone
};

}  // namespace rooftune
