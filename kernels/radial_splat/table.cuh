// The falloff at every offset (|dx|, |dy|) within a tile: 4096 entries, 16 KiB.
#pragma once

#include "../common/choice.h"
#include "falloff.cuh"
#include "tile.cuh"

namespace radial_splat {

/// A warp looks up neighbouring dx at one dy. Config::layout decides where those entries are:
///   by_row     side by side
///   by_column  64 apart: all in one bank of shared memory, or each in a cache line of its own
///   padded     by column, 65 apart
///   swizzled   by column, with dy permuted differently in each
template <class Config>
struct Table {
  static constexpr int pitch = Config::layout == "padded" ? tile_size + 1 : tile_size;
  static constexpr int size = tile_size * pitch;

  /// Where the entry for a pixel and a point is. Shared memory serves a warp for every four instructions issued, so
  /// a look-up can spare only one or two on its address. __sad(a, b, c) is |a - b| + c in one, and scaling its
  /// operands to bytes first takes all the other arithmetic out of the loop over a thread's pixels.
  __device__ static unsigned byte_offset(int x, int y, int point_x, int point_y) {
    constexpr int x_bytes = (Config::layout == "by_row" ? 1 : pitch) * sizeof(float);
    constexpr int y_bytes = (Config::layout == "by_row" ? pitch : 1) * sizeof(float);
    const unsigned across = __sad(point_x * x_bytes, x * x_bytes, 0);
    const unsigned offset = __sad(point_y * y_bytes, y * y_bytes, across);
    if constexpr (Config::layout == "swizzled") return offset ^ (across / x_bytes % 32 * y_bytes);
    return offset;
  }

  __device__ static float look_up(const float* entries, int x, int y, int point_x, int point_y) {
    return *reinterpret_cast<const float*>(reinterpret_cast<const char*>(entries) +
                                           byte_offset(x, y, point_x, point_y));
  }

  /// The whole block fills the table, each thread the entries of one dx.
  template <class Falloff>
  __device__ static void fill(float* entries) {
    const int dx = threadIdx.x;
#pragma unroll 4
    for (int dy = threadIdx.y; dy < tile_size; dy += Config::threads / tile_size) {
      entries[byte_offset(dx, dy, 0, 0) / sizeof(float)] = falloff<Falloff>(dx, dy);
    }
  }
};

/// Fills a table in device memory. One block, of the shape that `splat` has.
template <class Config, class Falloff>
__global__ void fill_table(float* entries) {
  Table<Config>::template fill<Falloff>(entries);
}

}  // namespace radial_splat
