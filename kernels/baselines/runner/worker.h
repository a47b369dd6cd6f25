// Measuring in a child process, since a fault leaves a process unable to use the GPU again.
#pragma once

#include <functional>
#include <span>

#include "kernels/baselines/cases/rows.h"
#include "kernels/baselines/runner/outcome.h"

namespace baselines {

using Receive = std::function<void(const Row&, const Outcome&)>;

/// Calls `receive` for every row, in order. A row that faults, crashes or hangs gets an error, and a new child takes
/// the rest. The caller must not have used CUDA. Throws if there is no usable GPU.
void measure_in_workers(std::span<const Row> rows, const Receive& receive);

}  // namespace baselines
