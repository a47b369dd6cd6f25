// Which thread of a group takes which place in the group's rectangle. The order decides the shape that a warp covers.
#pragma once

#include "../common/choice.h"

namespace image_pass {

/// A warp covers a tile 4 places wide and 8 high, and the tiles go by row. Within a tile the lanes go down: 16-byte
/// accesses are served 8 lanes at a time, and in strips those then share one cache line.
template <int width>
__device__ uint2 place_by_tile(unsigned index) {
  const unsigned warp = index / 32, lane = index % 32;
  return {warp % (width / 4) * 4 + lane / 8, warp / (width / 4) * 8 + lane % 8};
}

/// The index's bits go to x and y in turn, for as long as each has room.
template <int width, int height>
__device__ uint2 place_by_morton(unsigned index) {
  uint2 place{0, 0};
#pragma unroll
  for (unsigned bit = 1; bit < width || bit < height; bit *= 2) {
    if (bit < width) {
      place.x |= index % 2 * bit;
      index /= 2;
    }
    if (bit < height) {
      place.y |= index % 2 * bit;
      index /= 2;
    }
  }
  return place;
}

template <class Config>
__device__ uint2 place_in_group() {
  const unsigned index = threadIdx.y * Config::group_width + threadIdx.x;
  if constexpr (Config::order == "by_column") {
    return {index / Config::group_height, index % Config::group_height};
  } else if constexpr (Config::order == "by_tile") {
    return place_by_tile<Config::group_width>(index);
  } else if constexpr (Config::order == "morton") {
    return place_by_morton<Config::group_width, Config::group_height>(index);
  } else {
    return {threadIdx.x, threadIdx.y};
  }
}

}  // namespace image_pass
