#pragma once

#include "tuner/gpu/timer.h"

namespace rooftune {

/// Measures the roofs with the kernels of kernels/probes, timed as candidates are.
Profile calibrate(const Blob& probes_cubin, const Harness& harness, Timer& timer);

}  // namespace rooftune
