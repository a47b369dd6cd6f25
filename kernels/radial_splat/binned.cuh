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
  constexpr int batch_size = 16;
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

/// Adds what the bins of `count` columns from `first_x` on give to the tile's whole column of pixels at `x`.
template <class Config>
__device__ void convolve(float (&sums)[tile_size], int x, const Bins& bins, int first_x, int count) {
  // A step applies a run of one column's bins. Longer runs take fewer loads, until they outgrow the instruction cache.
  constexpr int run = Config::bins_per_step;
  constexpr unsigned runs_per_column = tile_size / run;
#pragma unroll 1
  for (unsigned step = 0; step < count * runs_per_column; ++step) {
    const int bin_x = first_x + step / runs_per_column, bin_y = step % runs_per_column * run;
    float strengths[run], weights[run + tile_size];
    load_registers(strengths, &bins.strengths[bin_x][bin_y]);
    load_registers(weights, &bins.weights[abs(x - bin_x)][tile_size - bin_y - run]);
#pragma unroll
    for (int j = 0; j < run; ++j) {
#pragma unroll
      for (int y = 0; y < tile_size; ++y) sums[y] += strengths[j] * weights[run + y - j];
    }
  }
}

/// The block's rows of threads share out the bins, not the pixels, which keeps a thread's register tile a whole column
/// long in a block of any size.
template <class Config, class Falloff>
__device__ void add_binned(Column<Config::pixels>& column, const Points& points) {
  extern __shared__ Bins dynamic_shared[];
  Bins& bins = dynamic_shared[0];
  fill_bins<Config, Falloff>(bins, points);

  // The shuffle tells the compiler that a warp's lanes agree. It then keeps the strengths in uniform registers, and
  // the multiply-adds have one operand fewer to fetch from the register file's two banks.
  constexpr int shares = Config::threads / tile_size;
  const int share = __shfl_sync(0xffffffff, threadIdx.y, 0);
  float sums[tile_size] = {};
  convolve<Config>(sums, column.x, bins, share * (tile_size / shares), tile_size / shares);

  // The shares add up in turn, where the strengths were.
  auto& totals = bins.strengths;
#pragma unroll 1
  for (int turn = 0; turn < shares; ++turn) {
    __syncthreads();
    if (turn != share) continue;
#pragma unroll
    for (int y = 0; y < tile_size; ++y) totals[y][column.x] = turn == 0 ? sums[y] : totals[y][column.x] + sums[y];
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < Config::pixels; ++i) column.sums[i] += totals[column.y + i][column.x];
}

}  // namespace radial_splat
