#pragma once

#include <functional>
#include <thread>

namespace rooftune {

/// Calls `action` on the returned thread once `seconds` have passed, unless that is destroyed or replaced first. Time
/// for which the process is suspended does not count.
[[nodiscard]] std::jthread count_down(double seconds, std::function<void()> action);

}  // namespace rooftune
