#include "tuner/support/cleanup.h"

#include <mutex>
#include <utility>

namespace rooftune {
namespace {

struct Pending {
  std::mutex mutex;
  std::list<std::function<void()>> actions;  ///< the newest first
};

/// Never destroyed, since another thread may need it while the process exits.
Pending& pending() {
  static auto* const instance = new Pending;
  return *instance;
}

}  // namespace

Cleanup::Cleanup(std::function<void()> action) {
  const std::scoped_lock lock(pending().mutex);
  pending().actions.push_front(std::move(action));
  place_ = pending().actions.begin();
}

Cleanup::~Cleanup() {
  const std::scoped_lock lock(pending().mutex);
  (*place_)();
  pending().actions.erase(place_);
}

void run_last_cleanups() {
  pending().mutex.lock();
  for (const std::function<void()>& action : pending().actions) action();
}

}  // namespace rooftune
