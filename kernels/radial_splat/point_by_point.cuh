// The direct sum: every pixel visits every point of its tile.
#pragma once

#include "tile.cuh"

namespace radial_splat {

/// Eight bytes, so that one broadcast from shared memory hands a warp the whole point.
struct alignas(8) Point {
  short x, y;
  float strength;
};

/// Adds strength * weight(x, y, point_x, point_y) for every point. The block synchronises before the first call of
/// `weight`, which may therefore read shared memory that the block has just written.
template <class Config, class Weight>
__device__ void add_point_by_point(Column<Config::pixels>& column, const Points& points, Weight weight) {
  constexpr int batch_size = 256;
  // Enough independent weights in the loop to hide their latency.
  constexpr int unrolled_with_many_pixels = Config::pixels < 16 ? 4 : 2;
  constexpr int points_unrolled = Config::pixels < 4 ? 16 : unrolled_with_many_pixels;
  __shared__ Point batch[batch_size];

  for (int first = 0; first < points.count; first += batch_size) {
    const int count = min(batch_size, points.count - first);
    if (first > 0) __syncthreads();
    for (int k = thread_in_block(); k < count; k += Config::threads) {
      const uchar2 position = points.positions[first + k];
      batch[k] = {position.x, position.y, points.strengths[first + k]};
    }
    __syncthreads();

#pragma unroll points_unrolled
    for (int k = 0; k < count; ++k) {
      const Point point = batch[k];
      // Measured from the thread's first pixel, the pixels' own coordinates are constants and need no registers.
      const int point_x = point.x - column.x, point_y = point.y - column.y;
#pragma unroll
      for (int i = 0; i < Config::pixels; ++i) {
        column.sums[i] += point.strength * weight(0, i, point_x, point_y);
      }
    }
  }
}

}  // namespace radial_splat
