// Walks a depth buffer of any size with a grid of any size. A lane loads a quad, four pixels of a row, at a time; a
// warp takes a patch of `32 * Quads` quads, and has all of its loads in flight before it uses the first.
#pragma once

#include "choice.h"
#include "depth_image.cuh"
#include "fields.cuh"

namespace rooftune::depth {

/// Which quads make a patch:
///   "linear"     consecutive ones
///   "tiled"      a rectangle, with each lane going down a column, so that a lane's depths are alike
///   "scattered"  a piece of each of 32 bands of the image, one a lane, so that a warp's depths differ
template <Choice Order, int Quads>
class Patches {
 public:
  __device__ explicit Patches(const Image& image) : quads_per_row_((image.cols + 3) / 4) {
    if constexpr (Order == "tiled") {
      count_ = tiles_per_row() * ((image.rows + Quads - 1) / Quads);
    } else {
      count_ = (quads_per_row_ * image.rows + 32 * Quads - 1) / (32 * Quads);
    }
  }

  __device__ unsigned count() const { return count_; }

  /// The first pixel of one of this lane's quads. It may lie outside the image.
  __device__ uint2 locate(unsigned patch, unsigned quad) const {
    const unsigned lane = threadIdx.x % 32;
    if constexpr (Order == "tiled") {
      return {4 * (patch % tiles_per_row() * 32 + lane), patch / tiles_per_row() * Quads + quad};
    } else {
      const unsigned index =
          Order == "linear" ? (patch * Quads + quad) * 32 + lane : (lane * count_ + patch) * Quads + quad;
      return {4 * (index % quads_per_row_), index / quads_per_row_};
    }
  }

 private:
  __device__ unsigned tiles_per_row() const { return (quads_per_row_ + 31) / 32; }

  unsigned quads_per_row_, count_;
};

using Quad = Fields<float, 4>;

/// Pixels outside the image are background. `Aligned` promises that the width is a multiple of four.
template <bool Aligned>
__device__ Quad load_quad(const Image& image, uint2 first) {
  Quad quad = {{background, background, background, background}};
  const unsigned index = first.y * image.cols + first.x;
  if constexpr (Aligned) {
    if (first.y < image.rows && first.x < image.cols) quad = load_fields<4>(image.depths + index);
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (first.y < image.rows && first.x + i < image.cols) quad[i] = image.depths[index + i];
    }
  }
  return quad;
}

/// A lane's share of a patch, in registers.
template <int Quads>
class LoadedQuads {
 public:
  template <Choice Order>
  __device__ LoadedQuads(const Image& image, const Patches<Order, Quads>& patches, unsigned patch) {
#pragma unroll
    for (int q = 0; q < Quads; ++q) firsts_[q] = patches.locate(patch, q);
    if (image.cols % 4 == 0) {
#pragma unroll
      for (int q = 0; q < Quads; ++q) quads_[q] = load_quad<true>(image, firsts_[q]);
    } else {
#pragma unroll
      for (int q = 0; q < Quads; ++q) quads_[q] = load_quad<false>(image, firsts_[q]);
    }
  }

  template <class Visit>
  __device__ void for_each(Visit& visit) const {
#pragma unroll
    for (int q = 0; q < Quads; ++q) {
      const float x = firsts_[q].x, y = firsts_[q].y;
#pragma unroll
      for (int i = 0; i < 4; ++i) visit(quads_[q][i], x + i, y);
    }
  }

 private:
  uint2 firsts_[Quads];
  Quad quads_[Quads];
};

/// Calls `visit(depth, x, y)` once for each pixel, somewhere in a one-dimensional grid, and for some background
/// beyond the edges. The lanes of a warp always call it together. With `Prefetch`, a warp's next patch is in flight
/// while it visits this one, which pays when visits are costly.
template <Choice Order, int Quads, bool Prefetch = false, bool Backwards = false, class Visit>
__device__ void for_each_pixel(const Image& image, Visit visit) {
  const Patches<Order, Quads> patches(image);
  const auto load = [&](unsigned step) {
    return LoadedQuads<Quads>(image, patches, Backwards ? patches.count() - 1 - step : step);
  };
  const unsigned warps = gridDim.x * (blockDim.x / 32);
  unsigned step = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;

  if constexpr (Prefetch) {
    if (step >= patches.count()) return;
    for (auto next = load(step); step < patches.count(); step += warps) {
      const auto current = next;
      if (step + warps < patches.count()) next = load(step + warps);
      current.for_each(visit);
    }
  } else {
    for (; step < patches.count(); step += warps) load(step).for_each(visit);
  }
}

}  // namespace rooftune::depth
