// A depth buffer, and where its pixels lie as seen from a directional light. Shadow maps are fitted to these
// coordinates.
#pragma once

namespace rooftune::depth {

/// A pixel of this depth shows no surface, and counts for nothing.
constexpr float background = 1;

/// Dense, and aligned to 16 bytes. Depths are linear: 0 at the near plane and 1 at the far plane.
struct Image {
  const float* depths;
  int rows, cols;
  float near_plane, far_plane;
};

/// The distance along the camera's axis.
__device__ inline float view_depth(const Image& image, float depth) {
  return fmaf(depth, image.far_plane - image.near_plane, image.near_plane);
}

/// A light is three axes: the rows of the matrix that takes (x z, y z, z, 1) to its space, for the pixel in column x
/// and row y at view depth z. The fused operations are spelled out so that every caller gets the same bits.
__device__ inline float light_coordinate(float4 axis, float x, float y, float z) {
  return fmaf(z, fmaf(axis.x, x, fmaf(axis.y, y, axis.z)), axis.w);
}

}  // namespace rooftune::depth
