// Test data for the depth-buffer kernels.
#pragma once

#include "depth_image.cuh"
#include "random.cuh"

namespace rooftune::depth {

/// A smooth scene: rolling ground that recedes to a strip of sky, with a dozen balls on it. One thread a pixel.
__global__ void fill_scene(float* depths, int rows, int cols, unsigned long long seed) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= rows * cols) return;
  const float u = (pixel % cols + 0.5f) / cols;
  const float v = (pixel / cols + 0.5f) / rows;

  const auto ground = [](float u, float v) { return 0.1f / (v + 0.02f * sinf(11 * u) + 0.02f) - 0.085f; };
  float depth = fminf(ground(u, v), background);
  for (int ball = 0; ball < 12; ++ball) {
    const float centre_u = random_unit(seed, 2 * ball);
    const float centre_v = 0.15f + 0.7f * random_unit(seed, 2 * ball + 1);
    const float distance = hypotf(u - centre_u, v - centre_v) / (0.15f * centre_v);
    if (distance < 1) depth = fminf(depth, ground(centre_u, centre_v) * (1 - 0.3f * sqrtf(1 - distance * distance)));
  }
  depths[pixel] = depth;
}

/// A light at a slant to a pinhole camera, placed so that each coordinate takes both signs. One thread an axis.
__global__ void fill_light(float4* light, int rows, int cols) {
  const float rotation_times_3[3][3] = {{2, -1, 2}, {2, 2, -1}, {-1, 2, 2}};
  const float translation[3] = {-7, 3, -11};
  const float* row = rotation_times_3[threadIdx.x];
  const float focal_length = 0.72f * max(rows, cols);
  const float per_x = row[0] / 3 / focal_length;
  const float per_y = row[1] / 3 / focal_length;
  light[threadIdx.x] = {per_x, per_y, row[2] / 3 - per_x * cols / 2 - per_y * rows / 2, translation[threadIdx.x]};
}

}  // namespace rooftune::depth
