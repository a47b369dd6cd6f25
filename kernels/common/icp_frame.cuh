// The inputs of one step of point-to-plane ICP (iterative closest point): a sensor image and the model seen from the
// same camera.
#pragma once

namespace rooftune::icp {

/// The 21 distinct entries of J Jᵀ (the upper triangle, by row), the 6 of J r, and a count.
constexpr int term_count = 28;

/// A pinhole camera with square pixels.
struct Camera {
  float centre_x, centre_y;
  float inverse_focal_length;
};

/// Five dense images of `rows` by `cols` pixels.
struct Frame {
  const unsigned short* sensor_depth;  // millimetres
  const unsigned short* model_depth;
  const unsigned* sensor_normal;  // x, y and z in 10 signed bits each, where 511 is 1; then 2 bits, zero if invalid
  const unsigned* model_normal;
  const unsigned char* weight;  // 255 is 1
  int rows, cols;
  Camera camera;
};

constexpr float min_weight = 0.05f;
constexpr float min_normal_cosine = 0.8f;

}  // namespace rooftune::icp
