// Noticing another program's work on the card. It takes no permission, and an idle context does not show.
#pragma once

#include <limits>

#include "tuner/gpu/gate.h"

namespace rooftune {

/// A card runs one process's kernels at a time, so while another has some, a launch waits for the end of its time
/// slice. Another's copies from the host do not wait their turn, but they slow every launch down.
class LoadWatch {
 public:
  /// `harness` must outlive it.
  explicit LoadWatch(const Module& harness) : harness_(&harness), gate_(harness) {}

  /// Makes one launch, and notes whether it has to wait. The stream must be empty, unless a wait is already noted.
  void ping();

  /// Runs `timing`, which pings after each sample, and again if a load came and went. Returns whether its last run
  /// had the card to itself.
  bool run_alone(const std::function<void()>& timing);

 private:
  enum class History : std::uint8_t { none, alone, shared };

  bool launches_are_slow();
  bool stays_quiet(double seconds);
  bool becomes_quiet();

  const Module* harness_;
  Gate gate_;
  double quickest_launch_seconds_ = std::numeric_limits<double>::infinity();
  bool has_waited_ = false;
  History last_timing_ = History::none;
};

}  // namespace rooftune
