// Test frames for ICP: a rippled wall 2 to 3 metres away. Each test rejects a few percent of the pixels, some in
// patches and some alone. One thread fills one pixel.
#pragma once

#include "random.cuh"

namespace rooftune::icp {

/// The wall's two phases at a pixel.
__device__ inline float2 ripple(int pixel, int rows, int cols) {
  return {9.0f * (pixel % cols) / cols + 0.7f, 7.0f * (pixel / cols) / rows + 0.4f};
}

/// Uniform in [-1, 1).
__device__ inline float jitter(unsigned long long seed, int pixel, int draw) {
  return static_cast<float>(2 * random_unit(seed, 4ULL * pixel + draw) - 1);
}

/// `offset` and `noise` are in millimetres.
__global__ void fill_depth(unsigned short* depth, int rows, int cols, float offset, float noise,
                           unsigned long long seed) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= rows * cols) return;
  const float2 phase = ripple(pixel, rows, cols);
  const float wall = 2500 + 300 * sinf(phase.x) + 200 * sinf(phase.y);
  depth[pixel] = static_cast<unsigned short>(wall + offset + noise * jitter(seed, pixel, 0));
}

/// `noise` is added to the wall's slopes.
__global__ void fill_normals(unsigned* normals, int rows, int cols, float noise, unsigned long long seed) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= rows * cols) return;
  const float2 phase = ripple(pixel, rows, cols);
  const float slope_x = 0.8f * cosf(phase.x) + noise * jitter(seed, pixel, 0);
  const float slope_y = 0.6f * cosf(phase.y) + noise * jitter(seed, pixel, 1);
  const float scale = 511 / sqrtf(slope_x * slope_x + slope_y * slope_y + 1);
  const auto pack = [scale](float component) {
    return static_cast<unsigned>(__float2int_rn(component * scale)) % 1024;
  };
  const unsigned validity = jitter(seed, pixel, 2) < 0.96f ? 1 + pixel % 3 : 0;
  normals[pixel] = pack(slope_x) | pack(slope_y) << 10 | pack(-1) << 20 | validity << 30;
}

__global__ void fill_weights(unsigned char* weights, int rows, int cols, unsigned long long seed) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= rows * cols) return;
  const float2 phase = ripple(pixel, rows, cols);
  const bool unseen = sinf(2 * phase.x) * sinf(2 * phase.y) < -0.8f;
  weights[pixel] = unseen ? 0 : random_bits(seed, pixel) % 256;
}

}  // namespace rooftune::icp
