// The direct route: one multiply-add for each output and tap. A thread keeps `Config::tile` outputs in registers.
#pragma once

#include "shared_tile.cuh"
#include "signal.cuh"

namespace fir_convolve {

/// A thread's running sums. With two chains, even and odd taps go to different registers: each sum then always meets
/// samples of one parity, and the compiler can keep the two in different register banks.
template <class Config>
struct Sums {
  float chains[Config::chains][Config::tile] = {};

  __device__ float operator[](int i) const {
    return Config::chains == 1 ? chains[0][i] : chains[0][i] + chains[Config::chains - 1][i];
  }
};

/// Neighbouring lanes take neighbouring outputs. Every access is coalesced, but each multiply-add needs a load.
template <class Config>
struct AdjacentLanes {
  template <class Samples, class Taps>
  __device__ static void accumulate(Sums<Config>& sums, const Samples& samples, const Taps& taps, int count) {
#pragma unroll 4
    for (int k = 0; k < count; ++k) {
      const float tap = taps[k];
#pragma unroll
      for (int i = 0; i < Config::tile; ++i) sums.chains[0][i] += tap * samples[time_of(i) - k];
    }
  }

  __device__ static int time_of(int i) { return i * Config::group + threadIdx.x; }
};

/// Each lane takes a slice of consecutive outputs and slides a window of two rows back through the signal, so that a
/// row of samples and a row of taps feed tile * tile multiply-adds.
template <class Config>
struct SlicedLanes {
  static constexpr int tile = Config::tile;

  template <class Samples, class Taps>
  __device__ static void accumulate(Sums<Config>& sums, const Samples& samples, const Taps& taps, int count) {
    const auto slice = samples.from(threadIdx.x * tile);
    float even[tile], odd[tile], row_taps[tile];
    slice.read_row(0, even);
    // Two rows a turn let the window's halves trade roles without a move. Taps past `count` read as zero.
#pragma unroll 1
    for (int row = 0; count > 0; row += 2, count -= 2 * tile) {
      slice.read_row(-row - 1, odd);
      taps.read_row(row, row_taps);
      multiply_add(sums, row_taps, odd, even);
      slice.read_row(-row - 2, even);
      taps.read_row(row + 1, row_taps);
      multiply_add(sums, row_taps, even, odd);
    }
  }

  __device__ static void multiply_add(Sums<Config>& sums, const float (&taps)[tile], const float (&older)[tile],
                                      const float (&newer)[tile]) {
#pragma unroll
    for (int k = 0; k < tile; ++k) {
#pragma unroll
      for (int i = 0; i < tile; ++i) {
        sums.chains[k % Config::chains][i] += taps[k] * (i >= k ? newer[i - k] : older[tile + i - k]);
      }
    }
  }

  __device__ static int time_of(int i) { return threadIdx.x * tile + i; }
};

template <class Config>
__device__ auto choose_lanes() {
  if constexpr (Config::lanes == "adjacent") {
    return AdjacentLanes<Config>{};
  } else {
    return SlicedLanes<Config>{};
  }
}

template <class Config, class Lanes>
__device__ void store_sums(float* output, int count, const Sums<Config>& sums) {
#pragma unroll
  for (int i = 0; i < Config::tile; ++i) {
    if (Lanes::time_of(i) < count) output[Lanes::time_of(i)] = sums[i];
  }
}

/// Goes through the taps a chunk at a time, with the chunk and the samples that it meets in shared memory.
template <class Config, class Lanes, class Samples>
__device__ void convolve_staged(float* output, int output_count, const Samples& samples, const Response& taps) {
  constexpr int chunk = Config::chunk;
  constexpr int window = chunk + Config::group * Config::tile;
  constexpr int buffers = Config::staging == "double_buffered" ? 2 : 1;
  using SampleTile = SharedTile<Config::tile, Config::staging == "plain" ? 0 : 4>;
  using TapTile = SharedTile<Config::tile, 0>;
  __shared__ __align__(16) float shared_samples[buffers][SampleTile::size(window)];
  __shared__ __align__(16) float shared_taps[buffers][chunk];

  const int count = taps.ring.end;
  const auto start_chunk = [&](int first, int buffer) {
    if (first >= count) return;
    SampleTile{shared_samples[buffer]}.template start_fill<window, Config::group>(samples.from(-first - chunk));
    TapTile{shared_taps[buffer]}.template start_fill<chunk, Config::group>(taps.from(first));
  };

  Sums<Config> sums;
  start_chunk(0, 0);
  for (int first = 0, buffer = 0; first < count; first += chunk, buffer ^= buffers - 1) {
    rooftune::finish_copies();
    __syncthreads();
    if constexpr (buffers == 2) start_chunk(first + chunk, buffer ^ 1);
    Lanes::accumulate(sums, SampleTile{shared_samples[buffer]}.from(chunk), TapTile{shared_taps[buffer]},
                      min(chunk, count - first));
    if constexpr (buffers == 1) {
      __syncthreads();
      start_chunk(first + chunk, 0);
    }
  }

  if constexpr (Config::lanes == "adjacent") {
    store_sums<Config, Lanes>(output, output_count, sums);
  } else {
    // Slices go out through the tile, so that their stores are coalesced too.
    const SampleTile tile{shared_samples[0]};
    if constexpr (buffers == 2) __syncthreads();
    tile.write_row(threadIdx.x, sums);
    __syncthreads();
    tile.template drain<window - chunk, Config::group>(output, output_count);
  }
}

/// A block applies `Config::block_taps` taps to `Config::group * Config::tile` outputs.
template <class Config>
__global__ void __launch_bounds__(Config::group) direct(float* __restrict__ outputs, const float* __restrict__ signals,
                                                        const float* __restrict__ responses, Ring ring, int taps) {
  using Lanes = decltype(choose_lanes<Config>());
  const int first_output = blockIdx.x * Config::group * Config::tile;
  const int first_tap = blockIdx.y * Config::block_taps;
  const auto samples = channel_signal<Config>(signals, ring).from(first_output - first_tap);
  const Response part = channel_taps(responses, taps, first_tap, Config::block_taps);
  float* output = channel_output(outputs, ring.end) + first_output;

  if constexpr (Config::staging == "none") {
    Sums<Config> sums;
    Lanes::accumulate(sums, samples, part, part.ring.end);
    store_sums<Config, Lanes>(output, ring.end - first_output, sums);
  } else {
    convolve_staged<Config, Lanes>(output, ring.end - first_output, samples, part);
  }
}

}  // namespace fir_convolve
