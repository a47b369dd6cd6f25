// How a point's effect fades with its distance in pixels. One falloff is cheap and one is costly.
#pragma once

namespace radial_splat {

/// A square root and two more operations. The radius is longer than a tile's diagonal.
struct Cone {
  __device__ static float at(float distance) {
    const float height = 1.0f - distance * (1.0f / 96.0f);
    return height * height;
  }
};

/// A damped wave: with the square root, three special functions.
struct Ripple {
  __device__ static float at(float distance) { return __expf(distance * (-1.0f / 32.0f)) * __cosf(distance * 0.25f); }
};

template <class Falloff>
__device__ float falloff(float dx, float dy) {
  // One instruction. Rounding correctly, as sqrtf does, would take several more and a branch.
  float distance;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(distance) : "f"(dx * dx + dy * dy));
  return Falloff::at(distance);
}

}  // namespace radial_splat
