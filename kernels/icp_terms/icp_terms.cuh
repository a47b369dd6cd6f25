// The per-pixel terms of point-to-plane ICP: 13 bytes in, 28 values out as seven quads. One thread takes one pixel.
#pragma once

#include <cuda_fp16.h>

#include "../common/choice.h"
#include "../common/icp_pixel.cuh"
#include "depth_taps.cuh"

namespace icp_terms {

/// Set-up for the "table" variant: one ray a pixel, as a camera with a calibrated lens would need.
template <class Config>
__global__ void tabulate_rays(float2* rays, Camera camera, int rows, int cols) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel < rows * cols) rays[pixel] = pixel_ray(camera, pixel % cols, pixel / cols);
}

template <class Config>
__device__ float2 find_ray(const Frame& frame, const float2* rays, int x, int y) {
  if constexpr (Config::rays == "table") {
    return rays[y * frame.cols + x];
  } else {
    return pixel_ray(frame.camera, x, y);
  }
}

/// Early exits skip loads, but make each load wait for the test before it. A merged test has them all in flight.
template <class Config, class Taps>
__device__ Terms find_terms(const Frame& frame, const float2* rays, Taps depth_sums, int x, int y) {
  const int pixel = y * frame.cols + x;
  bool accepted = true;
  if constexpr (Config::tests == "early_exits") {
    if (!has_weight(frame.weight[pixel])) return {};
    if (!is_valid(frame.sensor_normal[pixel])) return {};
    if (!is_valid(frame.model_normal[pixel])) return {};
    if (!normals_agree(frame.sensor_normal[pixel], frame.model_normal[pixel])) return {};
  } else {
    accepted = is_accepted(frame.weight[pixel], frame.sensor_normal[pixel], frame.model_normal[pixel]);
  }
  return pixel_terms(find_ray<Config>(frame, rays, x, y), depth_sums(), frame.model_normal[pixel], accepted);
}

/// Four terms in the output's precision, as one word that a single instruction can store.
template <class T>
__device__ auto narrow(float4 quad) {
  if constexpr (sizeof(T) == sizeof(float)) {
    return quad;
  } else {
    const auto pair = [](float low, float high) {
      const __half2_raw halves = __floats2half2_rn(low, high);
      return halves.x | static_cast<unsigned>(halves.y) << 16;
    };
    return uint2{pair(quad.x, quad.y), pair(quad.z, quad.w)};
  }
}

template <class Config, class T>
__device__ void store_quad(T* output, size_t index, float4 quad) {
  auto word = narrow<T>(quad);
  auto* target = reinterpret_cast<decltype(word)*>(output) + index;
  if constexpr (Config::streaming) {
    __stcs(target, word);  // First in line for eviction, so the output does not push input rows out of the cache.
  } else {
    *target = word;
  }
}

/// Planar output is seven streams of one quad a pixel, `Config::gap` quads apart. Interleaved output is one stream of
/// seven quads a pixel.
template <class Config, class T>
__global__ void __launch_bounds__(Config::group_x* Config::group_y)
    write_terms(T* output, Frame frame, DepthTextures textures, const float2* rays) {
  const int x = blockIdx.x * Config::group_x + threadIdx.x;
  const int y = blockIdx.y * Config::group_y + threadIdx.y;
  const auto depth_sums = depth_taps<Config>(frame, textures, x, y);
  if (x >= frame.cols || y >= frame.rows) return;

  const Terms terms = find_terms<Config>(frame, rays, depth_sums, x, y);

  const size_t pixel = y * frame.cols + x;
  const size_t stream_length = frame.rows * frame.cols + Config::gap;
#pragma unroll
  for (int quad = 0; quad < quad_count; ++quad) {
    const size_t index = Config::layout == "planar" ? quad * stream_length + pixel : pixel * quad_count + quad;
    store_quad<Config>(output, index, quad_of(terms, quad));
  }
}

}  // namespace icp_terms
