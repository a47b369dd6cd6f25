// The parts of the image that a block and a thread own.
#pragma once

namespace radial_splat {

constexpr int tile_size = 64;

/// One tile's points. Positions are whole pixels from the tile's corner, so they are below tile_size.
struct Points {
  const uchar2* positions;
  const float* strengths;
  int count;
};

/// A thread's pixels: `length` of them from (x, y) downwards, in the tile's coordinates. Lanes differ in x alone.
template <int length>
struct Column {
  int x, y;
  float sums[length];
};

__device__ inline int thread_in_block() { return threadIdx.y * tile_size + threadIdx.x; }

}  // namespace radial_splat
