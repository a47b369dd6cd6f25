#include "kernels/baselines/cases/depth.h"

#include "kernels/baselines/support/grid.h"
#include "kernels/common/depth_data.cuh"

namespace baselines {

Scene make_scene(Arena& arena, int rows, int cols, const std::string& data) {
  constexpr int axes = 3;
  const int pixels = rows * cols;
  auto* depths = arena.poisoned<float>(pixels);
  auto* light = arena.poisoned<float4>(axes);
  if (data == "random") {
    fill_uniform(dense(depths, pixels), 0, 1, 1);
  } else if (data == "scene") {
    rooftune::depth::fill_scene<<<blocks_for(pixels), block_threads>>>(depths, rows, cols, 1);
  } else {
    fill_constant(dense(depths, pixels), 0.5);
  }
  rooftune::depth::fill_light<<<1, axes>>>(light, rows, cols);
  return {{.depths = depths, .rows = rows, .cols = cols, .near_plane = 0.5, .far_plane = 100}, light};
}

}  // namespace baselines
