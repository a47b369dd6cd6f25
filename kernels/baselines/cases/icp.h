// The frame that both ICP kernels take, and the pipelines that take it.
#pragma once

#include "kernels/baselines/support/contest.h"
#include "kernels/common/icp_frame.cuh"

namespace baselines {

using rooftune::icp::Frame;

/// What a pixel has in a frame.
constexpr long long frame_bytes_per_pixel = 13;

/// With the specs' data and camera.
Frame make_frame(Arena& arena, int rows, int cols);

Winner tuned_icp_terms(const Frame& frame, const char* type);
Pipeline default_icp_terms(const Frame& frame);

Winner tuned_icp_system(const Frame& frame);
Pipeline cub_icp_system(const Frame& frame);

}  // namespace baselines
