// Complex arithmetic on float2, and the two butterflies.
#pragma once

namespace fir_convolve {

__device__ inline float2 multiply(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

__device__ inline float2 multiply_add(float2 a, float2 b, float2 c) {
  return {fmaf(a.x, b.x, fmaf(-a.y, b.y, c.x)), fmaf(a.x, b.y, fmaf(a.y, b.x, c.y))};
}

/// (a, b) becomes (a + wb, a - wb) in six operations, as the second is 2a minus the first.
__device__ inline void split(float2& a, float2& b, float2 w) {
  const float2 sum = multiply_add(w, b, a);
  b = {fmaf(2.0f, a.x, -sum.x), fmaf(2.0f, a.y, -sum.y)};
  a = sum;
}

/// Undoes `split`, but for a factor of 2, when given the conjugate of its w.
__device__ inline void join(float2& a, float2& b, float2 w) {
  const float2 difference = {a.x - b.x, a.y - b.y};
  a = {a.x + b.x, a.y + b.y};
  b = multiply(w, difference);
}

/// The points exp(i pi k / Count) of the upper half circle, summed from the exponential series at compile time.
template <int Count>
struct HalfCircle {
  float2 points[Count] = {};

  __host__ __device__ constexpr HalfCircle() {
    for (int k = 0; k < Count; ++k) {
      const double angle = 3.141592653589793 * k / Count;
      double x = 1, y = 0;
      for (int term = 28; term > 0; --term) {
        const double next_x = 1 - y * angle / term;
        y = x * angle / term;
        x = next_x;
      }
      points[k] = {static_cast<float>(x), static_cast<float>(y)};
    }
  }
};

}  // namespace fir_convolve
