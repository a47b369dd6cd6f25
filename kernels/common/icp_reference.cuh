// One pixel's ICP terms, straight from their definition and in double precision.
#pragma once

#include "icp_frame.cuh"

namespace rooftune::icp::reference {

struct Vector {
  double x, y, z;
};

__device__ inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

__device__ inline double normal_component(unsigned bits) {
  const int value = bits % 1024;
  return (value < 512 ? value : value - 1024) / 511.0;
}

__device__ inline Vector normal(unsigned bits) {
  return {normal_component(bits), normal_component(bits >> 10), normal_component(bits >> 20)};
}

__device__ inline Vector back_project(const Frame& frame, const unsigned short* depth, int x, int y) {
  double millimetres = 0;
  for (int dy = 0; dy < 2; ++dy) {
    for (int dx = 0; dx < 2; ++dx) {
      millimetres += depth[min(y + dy, frame.rows - 1) * frame.cols + min(x + dx, frame.cols - 1)] / 4.0;
    }
  }
  const double z = millimetres / 1000;
  const double pixel_size = z * frame.camera.inverse_focal_length;
  return {(x - double{frame.camera.centre_x}) * pixel_size, (y - double{frame.camera.centre_y}) * pixel_size, z};
}

__device__ inline void pixel_terms(double (&terms)[term_count], const Frame& frame, int pixel) {
  for (double& term : terms) term = 0;
  if (frame.weight[pixel] / 255.0 < min_weight) return;
  if (frame.sensor_normal[pixel] >> 30 == 0 || frame.model_normal[pixel] >> 30 == 0) return;
  const Vector n = normal(frame.model_normal[pixel]);
  if (dot(normal(frame.sensor_normal[pixel]), n) < min_normal_cosine) return;

  const Vector p = back_project(frame, frame.sensor_depth, pixel % frame.cols, pixel / frame.cols);
  const Vector q = back_project(frame, frame.model_depth, pixel % frame.cols, pixel / frame.cols);
  const double jacobian[6] = {p.y * n.z - p.z * n.y, p.z * n.x - p.x * n.z, p.x * n.y - p.y * n.x, n.x, n.y, n.z};
  const double residual = dot({p.x - q.x, p.y - q.y, p.z - q.z}, n);

  int next = 0;
  for (int i = 0; i < 6; ++i) {
    for (int j = i; j < 6; ++j) terms[next++] = jacobian[i] * jacobian[j];
  }
  for (int i = 0; i < 6; ++i) terms[next++] = jacobian[i] * residual;
  terms[next] = 1;
}

}  // namespace rooftune::icp::reference
