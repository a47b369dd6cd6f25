// The sum by its definition, in double precision, one thread a pixel.
#pragma once

namespace radial_splat {

__global__ void reference(float* image, int width, int height, const uchar2* positions, const float* strengths,
                          int points_per_tile, bool ripple) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  const long long tile = static_cast<long long>(y / 64) * ((width + 63) / 64) + x / 64;
  double sum = 0;
  for (long long k = tile * points_per_tile; k < (tile + 1) * points_per_tile; ++k) {
    const double dx = x % 64 - positions[k].x, dy = y % 64 - positions[k].y;
    const double distance = sqrt(dx * dx + dy * dy);
    sum += strengths[k] * (ripple ? exp(-distance / 32) * cos(distance / 4) : (96 - distance) * (96 - distance) / 9216);
  }
  image[static_cast<long long>(y) * width + x] = static_cast<float>(sum);
}

}  // namespace radial_splat
