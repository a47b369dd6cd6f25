// One view of a whole signal, a ring buffer or a response: samples by time, and silence where there are none.
#pragma once

#include "../common/choice.h"

namespace fir_convolve {

/// Where a channel's samples lie. A whole signal is a ring that never wraps, with `head` and `begin` at 0.
struct Ring {
  int capacity;  ///< floats a channel
  int head;      ///< the place of the sample at time 0
  int begin;     ///< the oldest sample's time: minus the history that a stream keeps
  int end;       ///< one past the newest sample's time; `end - begin` is at most `capacity`
};

/// Places count back from the newest sample, which lies inside the buffer, so they wrap only when they go below 0.
template <rooftune::Choice Wrap>
struct Signal {
  const float* samples;
  Ring ring;

  /// The same signal with its time 0 moved to `time`.
  __device__ Signal from(int time) const {
    return {samples, {ring.capacity, ring.head + time, ring.begin - time, ring.end - time}};
  }

  __device__ float operator[](int time) const {
    const bool exists = static_cast<unsigned>(time - ring.begin) < static_cast<unsigned>(ring.end - ring.begin);
    return exists ? __ldg(address(time)) : 0.0f;
  }

  /// The address of `count` samples, or null unless they all exist and lie side by side.
  __device__ const float* run(int time, int count) const {
    if (time < ring.begin || time + count > ring.end) return nullptr;
    const bool wraps = Wrap != "none" && time < -ring.head && time + count > -ring.head;
    return wraps ? nullptr : address(time);
  }

  template <int Width>
  __device__ void read_row(int row, float (&values)[Width]) const {
#pragma unroll
    for (int i = 0; i < Width; ++i) values[i] = (*this)[row * Width + i];
  }

 private:
  __device__ const float* address(int time) const {
    const unsigned place = ring.head + time;
    if constexpr (Wrap == "modulo") {
      return samples + (place + ring.capacity) % ring.capacity;
    } else if constexpr (Wrap == "counter") {
      return samples + min(place, place + ring.capacity);  // as unsigned, a place below 0 is the larger
    } else {
      return samples + ring.head + time;
    }
  }
};

using Response = Signal<rooftune::choice("none")>;

template <class Config>
__device__ Signal<Config::wrap> channel_signal(const float* signals, Ring ring) {
  if (Config::wrap != "none" && ring.head + ring.end > ring.capacity) ring.head -= ring.capacity;
  return {signals + size_t{blockIdx.z} * ring.capacity, ring};
}

/// Up to `count` taps of this block's channel, with tap `first` at time 0.
__device__ inline Response channel_taps(const float* responses, int taps, int first, int count) {
  return {responses + size_t{blockIdx.z} * taps, {taps, first, 0, min(count, taps - first)}};
}

/// This block's row of outputs laid out as [part][channel][sample].
__device__ inline float* channel_output(float* outputs, int samples) {
  return outputs + (size_t{blockIdx.y} * gridDim.z + blockIdx.z) * samples;
}

__device__ inline bool is_vector_aligned(const float* address) {
  return reinterpret_cast<size_t>(address) % sizeof(float4) == 0;
}

}  // namespace fir_convolve
