// An image in 64x64 tiles, each with points of its own. A pixel is the sum, over its tile's points, of the point's
// strength times the falloff at their distance.
#pragma once

#include "binned.cuh"
#include "point_by_point.cuh"
#include "table.cuh"

namespace radial_splat {

template <class Config, class Falloff>
__device__ void add_recomputed(Column<Config::pixels>& column, const Points& points) {
  add_point_by_point<Config>(column, points, [](float x, float y, float point_x, float point_y) {
    return falloff<Falloff>(x - point_x, y - point_y);
  });
}

template <class Config>
__device__ void add_from_table(Column<Config::pixels>& column, const Points& points, const float* table) {
  add_point_by_point<Config>(column, points, [table](int x, int y, int point_x, int point_y) {
    return Table<Config>::look_up(table, x, y, point_x, point_y);
  });
}

/// Asking for only 512 threads an SM grants binning 128 registers. Left to save them, the compiler chains the
/// multiply-adds so that each waits for the last. 0 leaves the choice to the compiler.
template <class Config>
constexpr int min_blocks_per_sm = Config::method == "binned" ? 512 / Config::threads : 0;

/// A block is tile_size threads wide and covers a band of one tile. The points are stored tile after tile, in rows of
/// tiles. `device_table` comes from `fill_table`, and only that method reads it.
template <class Config, class Falloff>
__global__ void __launch_bounds__(Config::threads, min_blocks_per_sm<Config>)
    splat(float* __restrict__ image, int width, int height, const uchar2* __restrict__ positions,
          const float* __restrict__ strengths, int points_per_tile, const float* __restrict__ device_table) {
  constexpr int band_rows = Config::threads / tile_size * Config::pixels;
  static_assert(tile_size % band_rows == 0, "a tile must be a whole number of bands");

  const int x = blockIdx.x * tile_size + threadIdx.x;
  const int y = blockIdx.y * band_rows + threadIdx.y * Config::pixels;
  const long long tile = static_cast<long long>(blockIdx.y * band_rows / tile_size) * gridDim.x + blockIdx.x;
  const Points points{positions + tile * points_per_tile, strengths + tile * points_per_tile, points_per_tile};
  Column<Config::pixels> column{x % tile_size, y % tile_size, {}};

  if constexpr (Config::method == "recompute") {
    add_recomputed<Config, Falloff>(column, points);
  } else if constexpr (Config::method == "shared_table") {
    __shared__ float shared_table[Table<Config>::size];
    Table<Config>::template fill<Falloff>(shared_table);
    add_from_table<Config>(column, points, shared_table);
  } else if constexpr (Config::method == "device_table") {
    add_from_table<Config>(column, points, device_table);
  } else {
    add_binned<Config, Falloff>(column, points);
  }

#pragma unroll
  for (int i = 0; i < Config::pixels; ++i) {
    if (x < width && y + i < height) image[static_cast<long long>(y + i) * width + x] = column.sums[i];
  }
}

}  // namespace radial_splat
