// Fits four shadow-map partitions to a depth buffer, by two reductions.
//
// `find_range` writes the nearest and farthest view depth to the first two floats of the result. `find_boxes` cuts
// that range into four logarithmic partitions, and writes six floats for each: the min and max of its pixels on each
// of a light's three axes. The bounds of no pixels are zeros.
#pragma once

#include "../common/depth_walk.cuh"
#include "boxes.cuh"
#include "grid_bounds.cuh"

namespace depth_partitions {

using rooftune::depth::background;
using rooftune::depth::for_each_pixel;
using rooftune::depth::Image;

/// The first pass is bound by DRAM. The second is bound by instruction issue, and in tiles a lane's quads share their
/// columns and one division.
constexpr rooftune::Choice linear = rooftune::choice("linear");
constexpr rooftune::Choice tiled = rooftune::choice("tiled");

template <class Config>
__global__ void __launch_bounds__(Config::group) find_range(float* result, Scratch scratch, Image image) {
  float nearest = background;
  float farthest = 0;
  for_each_pixel<linear, Config::items / 4>(image, [&](float depth, float, float) {
    nearest = fminf(nearest, depth);
    if (depth < background) farthest = fmaxf(farthest, depth);
  });

  Keys<2> keys = {};
  if (nearest < background) {
    keys = {{rooftune::min_key(view_depth(image, nearest)), rooftune::max_key(view_depth(image, farthest))}};
  }
  submit<Config, 2>(result, scratch, block_max<Config>(keys));
}

/// The view depths at which one partition ends and the next begins. Each is the geometric mean of its neighbours.
class Splits {
 public:
  __device__ Splits(float nearest, float farthest)
      : middle_(mean(nearest, farthest)), first_(mean(nearest, middle_)), last_(mean(middle_, farthest)) {}

  __device__ int partition_of(float z) const {
    const int near_half = z < first_ ? 0 : 1;
    const int far_half = z < last_ ? 2 : 3;
    return z < middle_ ? near_half : far_half;
  }

 private:
  __device__ static float mean(float a, float b) { return __fsqrt_rn(a * b); }

  float middle_, first_, last_;
};

template <class Config>
__global__ void __launch_bounds__(Config::group, 1024 / Config::group)
    find_boxes(float* result, Scratch scratch, Image image, const float4* light) {
  const Splits splits(result[0], result[1]);
  const float4 axes[3] = {light[0], light[1], light[2]};
  auto boxes = make_boxes<Config>();

  constexpr int quads = Config::items / (Config::prefetch ? 8 : 4);
  for_each_pixel<tiled, quads, Config::prefetch, Config::backwards>(image, [&](float depth, float x, float y) {
    const float z = view_depth(image, depth);
    Keys<keys_per_box> pixel;
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      const float coordinate = rooftune::depth::light_coordinate(axes[axis], x, y, z);
      pixel[2 * axis] = rooftune::min_key(coordinate);
      pixel[2 * axis + 1] = rooftune::max_key(coordinate);
    }
    const int partition = splits.partition_of(z);
    boxes.add(depth < background ? partition : no_partition, pixel);
  });
  submit<Config, box_key_count>(result + 2, scratch, boxes.block_key());
}

}  // namespace depth_partitions
