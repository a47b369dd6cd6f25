#include "kernels/baselines/cases/icp.h"

#include <algorithm>

#include "kernels/baselines/support/grid.h"
#include "kernels/common/icp_data.cuh"

namespace baselines {

Frame make_frame(Arena& arena, int rows, int cols) {
  namespace icp = rooftune::icp;
  const int pixels = rows * cols;
  const unsigned blocks = blocks_for(pixels);
  const auto depths = [&](float offset, float noise, int seed) {
    auto* image = arena.poisoned<unsigned short>(pixels);
    icp::fill_depth<<<blocks, block_threads>>>(image, rows, cols, offset, noise, seed);
    return image;
  };
  const auto normals = [&](float noise, int seed) {
    auto* image = arena.poisoned<unsigned>(pixels);
    icp::fill_normals<<<blocks, block_threads>>>(image, rows, cols, noise, seed);
    return image;
  };
  auto* weights = arena.poisoned<unsigned char>(pixels);
  icp::fill_weights<<<blocks, block_threads>>>(weights, rows, cols, 1);
  return {.sensor_depth = depths(12, 8, 2),
          .model_depth = depths(0, 1, 3),
          .sensor_normal = normals(0.7F, 4),
          .model_normal = normals(0.05F, 5),
          .weight = weights,
          .rows = rows,
          .cols = cols,
          .camera = {(cols - 1) / 2.0F, (rows - 1) / 2.0F, static_cast<float>(1 / (0.72 * std::max(rows, cols)))}};
}

}  // namespace baselines
