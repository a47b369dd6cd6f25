// A block-wide transform for convolving real signals, held in registers between exchanges through shared memory.
//
// 2N real samples are folded into N complex points, x[n] + i x[n + N]. That is their polynomial modulo X^N - i, so
// products of such polynomials give the negacyclic convolution of the samples: right wherever the response does not
// wrap, which is all that overlap-save keeps. Each stage splits a remainder modulo X^2m - w^2 into those modulo X^m - w
// and X^m + w, until N numbers remain. Spectra are only multiplied, so they need no reordering and no real-to-complex
// step.
#pragma once

#include "complex.cuh"
#include "fft_plan.cuh"

namespace fir_convolve {

/// In time, `values[k]` is point `k * threads + threadIdx.x`. A spectrum is in an order of the transform's own.
template <class Config>
class BlockFft {
 public:
  using Plan = FftPlan<Config>;
  using Values = float2[Config::radix];

  /// `shared` holds `points` values, and `points / radix` more if the exchange is padded.
  __device__ BlockFft(float2* shared, const float2* twiddle_table) : shared_(shared), twiddle_table_(twiddle_table) {}

  /// `inverse` may follow at once. Another `forward` needs a barrier first.
  template <int Stage = 0>
  __device__ __forceinline__ void forward(Values& values) const {
    butterflies<forwards, Stage>(values);
    if constexpr (Stage + 1 < Plan::stages) {
      exchange<Plan::field(Stage), Plan::field(Stage + 1)>(values);
      forward<Stage + 1>(values);
    }
  }

  /// Undoes `forward`, but for a factor of `points`.
  template <int Stage = Plan::stages - 1>
  __device__ __forceinline__ void inverse(Values& values) const {
    butterflies<backwards, Stage>(values);
    if constexpr (Stage > 0) {
      exchange<Plan::field(Stage), Plan::field(Stage - 1)>(values);
      inverse<Stage - 1>(values);
    }
  }

 private:
  /// A thread's butterflies fall into groups that share a twiddle: the first group's, turned by a constant angle.
  template <Direction Way, int Stage>
  __device__ __forceinline__ void butterflies(Values& values) const {
    constexpr int distance = 1 << (Plan::stages - 1 - Stage - Plan::field(Stage));
    constexpr int groups = Config::radix / (2 * distance);
    constexpr float sign = Way == forwards ? 1.0f : -1.0f;
    constexpr bool same_in_all_threads = Stage < Plan::field_bits;
    constexpr HalfCircle<4 * groups> circle;

    float2 first = {}, twiddle = {};
    if constexpr (!same_in_all_threads) first = first_twiddle<Config, Way, Stage>(twiddle_table_);
#pragma unroll
    for (int group = 0; group < groups; ++group) {
      const float2 turn = circle.points[4 * reverse_bits(group, log2_of(groups)) + same_in_all_threads];
      if (group % 2 == 1) {
        twiddle = {-sign * twiddle.y, sign * twiddle.x};  // a quarter turn from the group before
      } else if (same_in_all_threads) {
        twiddle = {turn.x, sign * turn.y};
      } else {
        twiddle = group == 0 ? first : multiply(first, {turn.x, sign * turn.y});
      }
#pragma unroll
      for (int k = 2 * distance * group; k < 2 * distance * group + distance; ++k) {
        if constexpr (Way == forwards) {
          split(values[k], values[k + distance], twiddle);
        } else {
          join(values[k], values[k + distance], twiddle);
        }
      }
    }
  }

  /// Trades the points of one field for those of another. A thread writes only places that it was the last to read, so
  /// one barrier is enough, and points move only among `1 << field` neighbouring threads, which may be one warp.
  template <int From, int To>
  __device__ __forceinline__ void exchange(Values& values) const {
    if constexpr (From != To) {
      float2* mine = shared_ + place(Plan::first_point(From));
#pragma unroll
      for (int k = 0; k < Config::radix; ++k) mine[place(k << From)] = values[k];
      if constexpr ((1 << From) <= 32 && (1 << To) <= 32) {
        __syncwarp();
      } else {
        __syncthreads();
      }
      mine = shared_ + place(Plan::first_point(To));
#pragma unroll
      for (int k = 0; k < Config::radix; ++k) values[k] = mine[place(k << To)];
    }
  }

  /// In the last pass lanes are `radix` points apart, and so in one bank unless each `radix` points have a gap.
  __device__ static unsigned place(unsigned point) {
    return Config::exchange == "padded" ? point + point / Config::radix : point;
  }

  float2* shared_;
  const float2* twiddle_table_;
};

}  // namespace fir_convolve
