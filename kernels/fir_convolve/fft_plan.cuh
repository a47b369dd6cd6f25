// Which thread holds which point at each stage of the transform, and the twiddle factors that it needs there.
#pragma once

#include "../common/choice.h"
#include "complex.cuh"

namespace fir_convolve {

__host__ __device__ constexpr int log2_of(int power) { return power > 1 ? 1 + log2_of(power / 2) : 0; }

/// The lowest `bits` bits of `value` in reverse order.
__device__ inline unsigned reverse_bits(unsigned value, int bits) {
  return bits == 0 ? 0 : __brev(value) >> (32 - bits);
}

/// Stage s pairs the points whose indices differ in bit `stages - 1 - s`. A thread holds the `radix` points that differ
/// only in one field of the index, so it can run the stages of that field's bits, a pass, without leaving its
/// registers.
template <class Config>
struct FftPlan {
  static constexpr int threads = Config::points / Config::radix;
  static constexpr int stages = log2_of(Config::points);
  static constexpr int field_bits = log2_of(Config::radix);

  /// The field's lowest bit. A short last pass has the bottom field, whose upper bits are already done.
  __host__ __device__ static constexpr int field(int stage) {
    const int lowest = stages - (stage / field_bits + 1) * field_bits;
    return lowest > 0 ? lowest : 0;
  }

  /// The index of this thread's first point. The others follow `1 << field` apart.
  __device__ static unsigned first_point(int field) {
    return (threadIdx.x >> field << (field + field_bits)) | (threadIdx.x & ((1 << field) - 1));
  }

  /// The angle, in half turns, of the twiddle of this thread's first butterfly. A twiddle depends on the index bits
  /// above its stage's: with those reversed into r, the angle is (r + 1/4) / 2^stage.
  __device__ static float first_angle(int stage) {
    const unsigned reversed = reverse_bits(threadIdx.x >> field(stage), stages - field_bits - field(stage));
    return (static_cast<float>(reversed) + 0.25f) * (1.0f / static_cast<float>(1 << stage));
  }
};

enum Direction { forwards, backwards };

/// The twiddle of this thread's first butterfly, or its conjugate on the way back.
template <class Config, Direction Way, int Stage>
__device__ float2 first_twiddle(const float2* table) {
  using Plan = FftPlan<Config>;
  constexpr float sign = Way == forwards ? 1.0f : -1.0f;
  float2 twiddle;
  if constexpr (Config::twiddles == "table") {
    twiddle = __ldg(table + (Way * Plan::stages + Stage) * Plan::threads + threadIdx.x);
  } else if constexpr (Config::twiddles == "intrinsic") {
    // Within 2^-21 of the truth for these angles, which are under half a turn.
    __sincosf(sign * 3.14159265f * Plan::first_angle(Stage), &twiddle.y, &twiddle.x);
  } else {
    sincospif(sign * Plan::first_angle(Stage), &twiddle.y, &twiddle.x);
  }
  return twiddle;
}

/// Fills the table as [direction][stage][thread], in one block.
template <class Config>
__global__ void tabulate_twiddles(float2* table) {
  using Plan = FftPlan<Config>;
  for (int stage = 0; stage < Plan::stages; ++stage) {
    float2 twiddle;
    sincospif(Plan::first_angle(stage), &twiddle.y, &twiddle.x);
    table[(forwards * Plan::stages + stage) * Plan::threads + threadIdx.x] = twiddle;
    table[(backwards * Plan::stages + stage) * Plan::threads + threadIdx.x] = {twiddle.x, -twiddle.y};
  }
}

}  // namespace fir_convolve
