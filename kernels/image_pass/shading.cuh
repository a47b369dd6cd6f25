// What happens to a pixel: each colour goes through a tone curve and is darkened towards the corners.
#pragma once

#include "../common/choice.h"

namespace image_pass {

/// A gamma correction, then an S-curve for contrast. Levels run from 0 to 255 on both sides.
__device__ inline float tone_curve(unsigned level, float gamma) {
  const float corrected = __powf(level * (1.0f / 255.0f), gamma);
  return corrected * corrected * (3.0f * 255.0f - 2.0f * 255.0f * corrected);
}

/// The curve as a function of the level. Every thread of the block must call this, since it may fill a table.
template <class Config>
__device__ auto make_curve(float gamma) {
  if constexpr (Config::curve == "table") {
    constexpr int threads = Config::group_width * Config::group_height;
    __shared__ float table[256];
#pragma unroll 1
    for (int level = threadIdx.y * Config::group_width + threadIdx.x; level < 256; level += threads) {
      table[level] = tone_curve(level, gamma);
    }
    __syncthreads();
    return [](unsigned level) { return table[level]; };
  } else {
    return [gamma](unsigned level) { return tone_curve(level, gamma); };
  }
}

/// A gain that falls with the square of the distance from the image's centre, to 1 - strength at the corners.
class Vignette {
 public:
  __device__ Vignette(float width, float height, float strength) {
    centre_x_ = 0.5f * (width - 1.0f);
    centre_y_ = 0.5f * (height - 1.0f);
    slope_ = __fdividef(4.0f * strength, width * width + height * height);
  }

  __device__ float gain(float x, float y) const {
    const float dx = x - centre_x_, dy = y - centre_y_;
    return 1.0f - slope_ * (dx * dx + dy * dy);
  }

 private:
  float centre_x_, centre_y_, slope_;
};

/// Alpha is kept.
template <class Curve>
__device__ unsigned shade(unsigned pixel, Curve curve, float gain) {
  // Adding 2^23 leaves the nearest integer in a float's lowest byte. A conversion instruction has an eighth of the
  // rate.
  const auto colour = [&](int channel) { return __float_as_uint(curve(pixel >> 8 * channel & 255) * gain + 0x1p23f); };
  const unsigned red_green = __byte_perm(colour(0), colour(1), 0x40);
  const unsigned blue_alpha = __byte_perm(colour(2), pixel, 0x70);
  return __byte_perm(red_green, blue_alpha, 0x5410);
}

}  // namespace image_pass
