// A stretch of a signal in shared memory, read like the signal itself.
#pragma once

#include "../common/async_copy.cuh"
#include "signal.cuh"

namespace fir_convolve {

/// Samples in rows of `Width`. When each lane reads a row of its own, 4 floats of padding put the 8 vectors that shared
/// memory serves at a time in different banks.
template <int Width, int Padding>
struct SharedTile {
  static constexpr int pitch = Width + Padding;

  float* origin;  ///< the sample at time 0

  /// The floats that `count` samples take up.
  __host__ __device__ static constexpr int size(int count) { return count / Width * pitch; }

  /// The same tile with its time 0 moved to the start of a row.
  __device__ SharedTile from(unsigned time) const { return {origin + place(time)}; }

  __device__ float operator[](int time) const {
    static_assert(Padding == 0, "a padded tile is read by rows");
    return origin[time];
  }

  __device__ void read_row(int row, float (&values)[Width]) const {
#pragma unroll
    for (int i = 0; i < Width; i += 4) {
      const float4 quad = *reinterpret_cast<const float4*>(origin + row * pitch + i);
      values[i] = quad.x, values[i + 1] = quad.y, values[i + 2] = quad.z, values[i + 3] = quad.w;
    }
  }

  template <class Values>
  __device__ void write_row(int row, const Values& values) const {
#pragma unroll
    for (int i = 0; i < Width; i += 4) {
      *reinterpret_cast<float4*>(origin + row * pitch + i) = {values[i], values[i + 1], values[i + 2], values[i + 3]};
    }
  }

  /// Starts to copy the first `Count` samples, with all `Threads` of the block. `finish_copies` completes it.
  template <int Count, int Threads, class Source>
  __device__ void start_fill(const Source& source) const {
    const float* run = source.run(0, Count);
    if (run != nullptr && is_vector_aligned(run)) {
#pragma unroll
      for (int first = 0; first < Count; first += 4 * Threads) {
        const int time = first + 4 * threadIdx.x;
        if (first + 4 * Threads <= Count || time < Count) {
          rooftune::start_copy_16(origin + place(first) + place(4 * threadIdx.x), run + time);
        }
      }
    } else {
#pragma unroll 4
      for (int time = threadIdx.x; time < Count; time += Threads) origin[place(time)] = source[time];
    }
  }

  /// Writes out the first `Count` samples, or `count` if that is fewer. `Count` is a multiple of `4 * Threads`.
  template <int Count, int Threads>
  __device__ void drain(float* output, int count) const {
    if (count >= Count && is_vector_aligned(output)) {
#pragma unroll
      for (int first = 0; first < Count; first += 4 * Threads) {
        reinterpret_cast<float4*>(output + first)[threadIdx.x] =
            *reinterpret_cast<const float4*>(origin + place(first) + place(4 * threadIdx.x));
      }
    } else {
      for (int time = threadIdx.x; time < min(count, Count); time += Threads) output[time] = origin[place(time)];
    }
  }

 private:
  __device__ static unsigned place(unsigned time) { return time + time / Width * Padding; }
};

}  // namespace fir_convolve
