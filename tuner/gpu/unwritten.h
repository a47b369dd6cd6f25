// Finding the values of an output that a pipeline does not write: those that keep each of two markers through a run.
#pragma once

#include "tuner/gpu/pipeline.h"

namespace rooftune {

constexpr unsigned char first_marker = 0xFF;

/// Sets every byte of an output to `marker`.
Poison marking(unsigned char marker);

struct Unwritten {
  DeviceMemory marks;  ///< a bool a scalar
  std::uint64_t count = 0;
};

/// `output` is the result of a run on `first_marker`. Only if some of it still holds that is `run_again` called, to
/// give the result of a run on another marker.
Unwritten find_unwritten(const Harness& harness, const Stored& output,
                         const std::function<Stored(unsigned char marker)>& run_again);

}  // namespace rooftune
