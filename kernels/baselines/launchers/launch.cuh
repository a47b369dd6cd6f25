// What the launchers share: from the exported header to a pipeline's steps.
#pragma once

#include <cuda_fp16.h>

#include <array>
#include <type_traits>

#include "kernels/baselines/support/contest.h"
#include ROOFTUNE_HEADER

namespace baselines {

using rooftune::choice;

inline const rooftune::DeviceFacts& device() { return rooftune::current_gpu().facts; }

/// The type that a tuning's field `type` names.
template <class Tuning>
using Element = std::conditional_t<Tuning::problem.type == "half", __half,
                                   std::conditional_t<Tuning::problem.type == "double", double, float>>;

/// Adds nothing if the configuration leaves the launch out.
template <class... Parameters>
void add_launch(std::vector<Queue>& steps, rooftune::LaunchShape shape, void (*kernel)(Parameters...),
                std::type_identity_t<Parameters>... arguments) {
  if (!shape.enabled) return;
  if (shape.shared_bytes > 0) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shape.shared_bytes),
          "asking for shared memory");
  }
  steps.push_back([=] { kernel<<<shape.grid, shape.block, shape.shared_bytes>>>(arguments...); });
}

/// `build(tuning)` gives the pipeline. It lays buffers out through the header, so any layout may be chosen.
template <class Problem, class Build>
Winner select_winner(const Problem& problem, Build build) {
  constexpr std::array fit_names{"exact", "nearest size", "other device", "default"};
  Winner winner;
  const auto visit = [&](auto tuning) {
    winner.pipeline = build(tuning);
    winner.selection.label = tuning.label;
    winner.selection.stored_seconds = tuning.seconds;
  };
  const rooftune::Match match = dispatch(rooftune::current_gpu(), problem, visit, {.any_layout = true});
  if (!match) throw std::runtime_error("the header has no configuration for this problem and GPU");
  winner.selection.fit = fit_names.at(static_cast<int>(match.fit));
  winner.selection.distance = match.distance;
  if (match.fit != rooftune::Fit::exact) winner.selection.stored_seconds = 0;
  return winner;
}

template <class Tuning>
using ConfigOf = typename Tuning::Config;

}  // namespace baselines
