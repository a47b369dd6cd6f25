// For tiles with about as many points as pixels: add up the points' strengths pixel by pixel, then convolve that grid
// with the falloff. The cost no longer depends on the number of points. Neighbouring pixels now need neighbouring
// weights, so a weight stays in a register for many multiply-adds, and arithmetic is the limit, not shared memory.
#pragma once

#include "../common/packed.cuh"
#include "falloff.cuh"
#include "tile.cuh"

namespace radial_splat {

/// Just over 48 KiB, so it lives in dynamic shared memory.
struct alignas(16) Bins {
  /// [x][y]
  float strengths[tile_size][tile_size];
  /// [|dx|][tile_size + dy]. Lanes read different rows 16 bytes at a time, hence 16 bytes of padding.
  float weights[tile_size][2 * tile_size + 4];
};

template <class Config, class Falloff>
__device__ void fill_bins(Bins& bins, const Points& points) {
  const int i = threadIdx.x;
#pragma unroll 4
  for (int row = threadIdx.y; row < tile_size; row += Config::threads / tile_size) {
    bins.strengths[row][i] = 0.0f;
    bins.weights[row][tile_size + i] = bins.weights[row][tile_size - i] = falloff<Falloff>(row, i);
  }
  __syncthreads();

  // Atomics would keep the loads of later points waiting, so a batch of them is loaded first.
  constexpr int batch_size = 8;
  for (int first = thread_in_block(); first < points.count; first += batch_size * Config::threads) {
    uchar2 positions[batch_size];
    float strengths[batch_size];
#pragma unroll
    for (int j = 0; j < batch_size; ++j) {
      const int k = min(first + j * Config::threads, points.count - 1);
      positions[j] = points.positions[k];
      strengths[j] = points.strengths[k];
    }
#pragma unroll
    for (int j = 0; j < batch_size; ++j) {
      if (first + j * Config::threads >= points.count) break;
      atomicAdd(&bins.strengths[positions[j].x][positions[j].y], strengths[j]);
    }
  }
  __syncthreads();
}

template <int count>
__device__ void load_registers(float (&values)[count], const float* first) {
#pragma unroll
  for (int i = 0; i < count; i += 4) {
    const auto four = rooftune::Packed<float, 4>::load(first + i);
#pragma unroll
    for (int j = 0; j < 4; ++j) values[i + j] = four.element[j];
  }
}

template <class Config, class Falloff>
__device__ void add_binned(Column<Config::pixels>& column, const Points& points) {
  extern __shared__ Bins dynamic_shared[];
  Bins& bins = dynamic_shared[0];
  fill_bins<Config, Falloff>(bins, points);

  // A step applies a run of one column's bins to the thread's pixels. Longer runs take fewer loads and more code.
  constexpr int run = Config::bins_per_step;
#pragma unroll 1
  for (int step = 0; step < tile_size * tile_size / run; ++step) {
    const int bin_x = step * run / tile_size, bin_y = step * run % tile_size;
    float strengths[run], weights[run + Config::pixels];
    load_registers(strengths, &bins.strengths[bin_x][bin_y]);
    load_registers(weights, &bins.weights[abs(column.x - bin_x)][tile_size + column.y - bin_y - run]);
#pragma unroll
    for (int j = 0; j < run; ++j) {
#pragma unroll
      for (int i = 0; i < Config::pixels; ++i) column.sums[i] += strengths[j] * weights[run + i - j];
    }
  }
}

}  // namespace radial_splat
