// The pass by its definition, in double precision, on a dense image.
#pragma once

namespace image_pass {

__device__ inline unsigned char reference_colour(unsigned char level, double gamma, double gain) {
  const double corrected = pow(level / 255.0, gamma);
  return static_cast<unsigned char>(rint(255 * gain * corrected * corrected * (3 - 2 * corrected)));
}

__global__ void reference(uchar4* output, const uchar4* input, int width, int height, double gamma,
                          double vignette_strength) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  const double radius = hypot(x + 0.5 - width / 2.0, y + 0.5 - height / 2.0) / hypot(width / 2.0, height / 2.0);
  const double gain = 1 - vignette_strength * radius * radius;
  const size_t index = static_cast<size_t>(y) * width + x;
  const uchar4 pixel = input[index];
  output[index] = make_uchar4(reference_colour(pixel.x, gamma, gain), reference_colour(pixel.y, gamma, gain),
                              reference_colour(pixel.z, gamma, gain), pixel.w);
}

}  // namespace image_pass
