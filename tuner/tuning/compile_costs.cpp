#include "tuner/tuning/compile_costs.h"

#include <algorithm>

#include "models/statistics.h"

namespace rooftune {
namespace {

constexpr std::size_t remembered_builds = 16;

/// A longer batch keeps the GPU waiting, and a larger one makes a larger module to load.
constexpr double batch_seconds = 2;
constexpr double largest_batch = 8;
constexpr double light_seconds = 0.5;

/// It takes about this many to make up for one that is compiled twice.
constexpr std::size_t batched_per_failure = 6;

constexpr double shortest_deadline_seconds = 30;
constexpr double runaway_ratio = 10;

}  // namespace

void CompileCosts::note(const BuiltBatch& batch) {
  for (const Built& built : batch.members) {
    if (built.compile_seconds == 0) continue;
    if (batch.members.size() > 1) ++batched_;
    if (!built.executable) continue;  // An error may end a compile early.
    recent_seconds_.push_back(built.compile_seconds);
    if (recent_seconds_.size() > remembered_builds) recent_seconds_.pop_front();
    slowest_seconds_ = std::max(slowest_seconds_, built.compile_seconds);
  }
  compiled_alone_ += batch.compiled_alone;
}

double CompileCosts::typical_seconds() const { return median({recent_seconds_.begin(), recent_seconds_.end()}); }

bool CompileCosts::are_light() const { return !recent_seconds_.empty() && typical_seconds() < light_seconds; }

std::size_t CompileCosts::batch_size() const {
  const bool batches_fail = batched_per_failure * compiled_alone_ > batched_;
  if (recent_seconds_.empty() || batches_fail) return 1;
  // Little is lost while it is unknown whether these builds can share a program.
  const double trusted = batched_ == 0 ? 2 : largest_batch;
  return static_cast<std::size_t>(std::clamp(batch_seconds / typical_seconds(), 1.0, trusted));
}

double CompileCosts::deadline_seconds() const {
  if (recent_seconds_.size() < remembered_builds) return longest_compile_seconds;
  return std::clamp(runaway_ratio * slowest_seconds_, shortest_deadline_seconds, longest_compile_seconds);
}

}  // namespace rooftune
