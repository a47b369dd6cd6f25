// Clean-up that happens even if an interrupted process is ended without unwinding.
#pragma once

#include <functional>
#include <list>

namespace rooftune {

/// Runs an action once: on destruction, or in `run_last_cleanups`. It must not throw, wait or make another Cleanup.
class Cleanup {
 public:
  explicit Cleanup(std::function<void()> action);
  ~Cleanup();
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

 private:
  std::list<std::function<void()>>::iterator place_;
};

/// Runs every pending action, the newest first. Any thread that makes or destroys a Cleanup afterwards waits for ever,
/// so the caller must end the process.
void run_last_cleanups();

}  // namespace rooftune
