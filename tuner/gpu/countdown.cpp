#include "tuner/gpu/countdown.h"

#include <condition_variable>
#include <mutex>

namespace rooftune {

std::jthread count_down(double seconds, std::function<void()> action) {
  return std::jthread([left = seconds, action = std::move(action)](const std::stop_token& stop) mutable {
    constexpr std::chrono::duration<double> tick(0.1);
    std::mutex mutex;
    std::unique_lock waiting(mutex);
    std::condition_variable_any stopped;
    while (left > 0 && !stop.stop_requested()) {
      stopped.wait_for(waiting, stop, tick, [] { return false; });
      left -= tick.count();
    }
    if (!stop.stop_requested()) action();
  });
}

}  // namespace rooftune
