// A histogram of a depth buffer, in equal bins from the near plane to the far plane.
//
// With `Words` = 1 a bin is a count. With 7, six floats follow it: the min and max of its pixels on each of a light's
// three axes, or zeros if it is empty. Each block builds a histogram in shared memory, and then they are merged.
#pragma once

#include "../common/depth_walk.cuh"
#include "../common/last_block.cuh"
#include "bins.cuh"
#include "updates.cuh"

namespace depth_histogram {

using rooftune::depth::Image;

/// Background goes to bin `bins`. A product that is rounded down never crosses an edge.
__device__ inline int bin_of(float depth, int bins) {
  return min(__float2uint_rz(__fmul_rz(depth, bins)), static_cast<unsigned>(bins));
}

template <class Config, class Bins>
__device__ void add_pixels(Bins table, const Image& image, const float4* light, int bins) {
  float4 axes[4];
#pragma unroll
  for (int axis = 0; axis < Bins::axes; ++axis) axes[axis] = Bins::lane_axis(light, axis);

  constexpr int quads = Config::prefetch ? 2 : 4;  // Either way a thread holds 16 pixels.
  auto updates = make_updates<Config>(table);
  rooftune::depth::for_each_pixel<Config::order, quads, Config::prefetch>(image, [&](float depth, float x, float y) {
    typename Bins::Entry entry = {{1}};
#pragma unroll
    for (int axis = 0; axis < Bins::axes; ++axis) {
      const float coordinate = rooftune::depth::light_coordinate(axes[axis], x, y, view_depth(image, depth));
      entry[1 + 2 * axis] = rooftune::min_key(coordinate);
      entry[2 + 2 * axis] = rooftune::max_key(coordinate);
    }
    updates.add(bin_of(depth, bins), entry);
  });
  updates.flush();
}

/// A merged word as the caller sees it.
__device__ inline unsigned result_word(int word, unsigned total) {
  return word == 0 ? total : __float_as_uint(rooftune::bound_of_key(word - 1, total));
}

/// Blocks add their bins to `totals`. The last one writes the result and zeroes `totals` for the next launch, so
/// there is no clearing pass.
template <class Config, int Words, class Bins>
__device__ void merge_by_atomics(unsigned* __restrict__ histogram, unsigned* __restrict__ totals, unsigned* arrivals,
                                 Bins table, int bins) {
  for (int i = threadIdx.x; i < bins * Words; i += Config::group) {
    const unsigned total = table.total(i / Words, i % Words);
    if (total != 0) combine_atomically(i % Words, &totals[i], total);
  }
  if (!rooftune::is_last_block(arrivals)) return;
#pragma unroll 4
  for (int i = threadIdx.x; i < bins * Words; i += Config::group) histogram[i] = result_word(i % Words, totals[i]);
  for (int i = threadIdx.x; i < bins * Words; i += Config::group) totals[i] = 0;
}

/// For the "atomics" merge, `scratch` is one histogram, and it and `arrivals` are zero before and after. For
/// "second_pass" it has one histogram a block.
template <class Config, int Words>
__global__ void __launch_bounds__(Config::group,
                                  Config::blocks_per_sm > 0 ? Config::blocks_per_sm : 1024 / Config::group)
    bin_pixels(unsigned* histogram, unsigned* scratch, unsigned* arrivals, Image image, const float4* light, int bins) {
  const auto table = make_bins<Config, Words>(bins);
  add_pixels<Config>(table, image, light, bins);
  __syncthreads();

  if constexpr (Config::merge == "atomics") {
    merge_by_atomics<Config, Words>(histogram, scratch, arrivals, table, bins);
  } else {
    unsigned* partial = scratch + blockIdx.x * bins * Words;
    for (int i = threadIdx.x; i < bins * Words; i += Config::group) partial[i] = table.total(i / Words, i % Words);
  }
}

/// The second pass. A block of 32×32 threads merges 32 words, and each of its rows takes a share of the partials.
template <int Words>
__global__ void __launch_bounds__(1024)
    merge_partials(unsigned* histogram, const unsigned* partials, int partial_count, int bins) {
  __shared__ unsigned shares[32][32];
  const int i = blockIdx.x * 32 + threadIdx.x;
  const int word = i % Words;
  const bool inside = i < bins * Words;

  unsigned total = 0;
  for (int partial = threadIdx.y; inside && partial < partial_count; partial += 32) {
    total = combine(word, total, partials[partial * bins * Words + i]);
  }
  shares[threadIdx.y][threadIdx.x] = total;
  __syncthreads();

  if (!inside || threadIdx.y != 0) return;
  for (int row = 1; row < 32; ++row) total = combine(word, total, shares[row][threadIdx.x]);
  histogram[i] = result_word(word, total);
}

}  // namespace depth_histogram
