// DRAM loses time whenever it turns from writing to reading, and this pass sprinkles a few reads among many writes.
// Fetching megabytes of input at once leaves long stretches of writes alone. The stores must be streaming ones, or they
// would push that input out of L2 before its use.
#pragma once

#include "../common/icp_frame.cuh"

namespace icp_terms {

/// Fetches the 32-byte sectors of `Count` pixels into L2.
template <int Count, class T>
__device__ void prefetch_pixels(const T* image, int first, int pixels) {
#pragma unroll
  for (int offset = 0; offset < Count; offset += 32 / sizeof(T)) {
    if (first + offset < pixels) asm volatile("prefetch.global.L2 [%0];" ::"l"(image + first + offset));
  }
}

/// The frame is cut into runs of `Burst` pixels. The threads of the first few pixels of each fetch all of the next.
template <int Burst>
__device__ void prefetch_next_burst(const rooftune::icp::Frame& frame, int pixel) {
  constexpr int pixels_per_thread = 32;
  const int rank = pixel % Burst;
  if (rank >= Burst / pixels_per_thread) return;

  const int first = pixel - rank + Burst + rank * pixels_per_thread;
  const int pixels = frame.rows * frame.cols;
  prefetch_pixels<pixels_per_thread>(frame.sensor_normal, first, pixels);
  prefetch_pixels<pixels_per_thread>(frame.model_normal, first, pixels);
  prefetch_pixels<pixels_per_thread>(frame.sensor_depth, first, pixels);
  prefetch_pixels<pixels_per_thread>(frame.model_depth, first, pixels);
  prefetch_pixels<pixels_per_thread>(frame.weight, first, pixels);
}

}  // namespace icp_terms
