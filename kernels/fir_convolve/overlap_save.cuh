// The FFT route. A block transforms a window of 2 * points samples, multiplies by the response's spectrum, transforms
// back and keeps the outputs after the first `partition_taps`, all without a trip to device memory.
//
// A response too long for the window is cut into partitions, each applied to a window that much further in the past. A
// stream transforms those windows anew and keeps no spectra between calls, which would be more to read than the ring
// is.
#pragma once

#include "block_fft.cuh"
#include "signal.cuh"

namespace fir_convolve {

/// Folds samples, counted from this thread's first, into its points.
template <class Config, class Samples>
__device__ __forceinline__ void fold(float2 (&values)[Config::radix], const Samples& samples) {
#pragma unroll
  for (int k = 0; k < Config::radix; ++k) {
    const int time = k * FftPlan<Config>::threads;
    values[k] = {samples[time], samples[time + Config::points]};
  }
}

/// Loads the first 2 * points samples. Only a window that meets an end of the signal or the ring tests each sample.
template <class Config, class Samples>
__device__ __forceinline__ void load_window(float2 (&values)[Config::radix], const Samples& samples) {
  if (const float* run = samples.run(0, 2 * Config::points)) {
    fold<Config>(values, run + threadIdx.x);
  } else {
    fold<Config>(values, samples.from(threadIdx.x));
  }
}

/// Unfolds the points, and writes `count` samples from the one at `skip` on.
template <class Config>
__device__ __forceinline__ void store_window(float* output, int skip, unsigned count,
                                             const float2 (&values)[Config::radix]) {
  const int first = static_cast<int>(threadIdx.x) - skip;
  float* mine = output + first;
#pragma unroll
  for (int k = 0; k < Config::radix; ++k) {
    const int time = k * FftPlan<Config>::threads;
    if (static_cast<unsigned>(first + time) < count) mine[time] = values[k].x;
    if (static_cast<unsigned>(first + time + Config::points) < count) mine[time + Config::points] = values[k].y;
  }
}

/// Where this thread's values of a spectrum begin in [channel][partition][point]. They lie `threads` apart.
template <class Config>
__device__ size_t spectrum_offset(int partition, int partitions) {
  return (size_t{blockIdx.z} * partitions + partition) * Config::points + threadIdx.x;
}

template <class Config>
__device__ __forceinline__ void load_spectrum(float2 (&values)[Config::radix], const float2* spectrum) {
#pragma unroll
  for (int k = 0; k < Config::radix; ++k) values[k] = spectrum[k * FftPlan<Config>::threads];
}

/// The spectrum of each partition, scaled for the inverse transform, on a grid of (1, partitions, channels).
template <class Config>
__global__ void __launch_bounds__(FftPlan<Config>::threads)
    transform_response(float2* __restrict__ spectra, const float* __restrict__ responses,
                       const float2* __restrict__ twiddle_table, int taps, int partition_taps) {
  extern __shared__ float2 exchanged[];
  float2 values[Config::radix];
  load_window<Config>(values, channel_taps(responses, taps, blockIdx.y * partition_taps, partition_taps));
  BlockFft<Config>(exchanged, twiddle_table).forward(values);

  float2* spectrum = spectra + spectrum_offset<Config>(blockIdx.y, gridDim.y);
#pragma unroll
  for (int k = 0; k < Config::radix; ++k) {
    spectrum[k * FftPlan<Config>::threads] = {values[k].x / Config::points, values[k].y / Config::points};
  }
}

/// Registers for the arrays of points that are live at once, and one array's worth for the rest. Left to itself the
/// compiler takes a few more, which can cost a block an SM.
template <class Config>
__host__ __device__ constexpr int register_budget() {
  const int arrays = 1 + Config::prefetch + (Config::block_partitions > 1);
  const int wanted = 2 * Config::radix * (arrays + 1) + (Config::radix < 16 ? 8 : 0);
  const int available = FftPlan<Config>::threads > 256 ? 65536 / FftPlan<Config>::threads : 255;
  return wanted < available ? wanted : available;
}

/// A block adds up `Config::block_partitions` partitions as spectra, so that they share one inverse transform.
/// `spectra` is not `__restrict__`, which would let the compiler move a prefetch down past the barriers.
template <class Config>
__global__ void __maxnreg__(register_budget<Config>())
    overlap_save(float* __restrict__ outputs, const float* __restrict__ signals, const float2* spectra,
                 const float2* __restrict__ twiddle_table, Ring ring, int partitions, int partition_taps) {
  extern __shared__ float2 exchanged[];
  const BlockFft<Config> fft(exchanged, twiddle_table);
  const int hop = 2 * Config::points - partition_taps;
  const int first_output = blockIdx.x * hop;
  const auto samples = channel_signal<Config>(signals, ring);

  float2 sums[Config::radix] = {};
#pragma unroll 1
  for (int turn = 0; turn < Config::block_partitions; ++turn) {
    const int partition = blockIdx.y * Config::block_partitions + turn;
    if (turn > 0 && partition >= partitions) break;
    const float2* spectrum = spectra + spectrum_offset<Config>(partition, partitions);
    float2 values[Config::radix], gains[Config::radix];
    load_window<Config>(values, samples.from(first_output - (partition + 1) * partition_taps));
    if constexpr (Config::prefetch) load_spectrum<Config>(gains, spectrum);
    if (turn > 0) __syncthreads();
    fft.forward(values);
    if constexpr (!Config::prefetch) load_spectrum<Config>(gains, spectrum);
#pragma unroll
    for (int k = 0; k < Config::radix; ++k) sums[k] = multiply_add(values[k], gains[k], sums[k]);
  }

  fft.inverse(sums);
  store_window<Config>(channel_output(outputs, ring.end) + first_output, partition_taps,
                       min(hop, ring.end - first_output), sums);
}

}  // namespace fir_convolve
