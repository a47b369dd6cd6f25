// Two reductions and no other kernel: output iterators work out the splits and lay out the result.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cfloat>
#include <cub/device/device_reduce.cuh>

#include "kernels/baselines/cases/depth.h"
#include "kernels/baselines/libraries/cub_step.h"
#include "kernels/common/fields.cuh"

namespace baselines {
namespace {

namespace depth = rooftune::depth;
using rooftune::Fields;

constexpr int partitions = 4;
constexpr int axes = 3;

struct Range {
  float low = FLT_MAX;
  float high = -FLT_MAX;
};
using Boxes = Fields<Range, partitions * axes>;

struct Cuts {
  Range range;
  float splits[partitions - 1];
};

struct Result {
  Range range;
  Boxes boxes;
};

struct Join {
  __device__ Range operator()(Range a, Range b) const { return {fminf(a.low, b.low), fmaxf(a.high, b.high)}; }

  __device__ Boxes operator()(Boxes a, const Boxes& b) const {
#pragma unroll
    for (int i = 0; i < partitions * axes; ++i) a[i] = (*this)(a[i], b[i]);
    return a;
  }
};

__device__ Range range_if(bool counts, float value) { return counts ? Range{value, value} : Range{}; }
__device__ Range zero_if_empty(Range range) { return range.low > range.high ? Range{0, 0} : range; }

struct DepthRange {
  __device__ Range operator()(float value) const { return range_if(value < depth::background, value); }

  __device__ Range operator()(float4 four) const {
    const DepthRange& of = *this;
    return Join{}(Join{}(of(four.x), of(four.y)), Join{}(of(four.z), of(four.w)));
  }
};

struct CutRange {
  depth::Image image;

  __device__ Cuts operator()(Range depths) const {
    if (depths.low > depths.high) return {{0, 0}, {}};
    const Range range{view_depth(image, depths.low), view_depth(image, depths.high)};
    const float middle = sqrtf(range.low * range.high);
    return {range, {sqrtf(range.low * middle), middle, sqrtf(middle * range.high)}};
  }
};

/// An item's pixels lie in one row.
template <int Count>
struct ItemBoxes {
  Scene scene;
  const Cuts* cuts;

  __device__ Boxes operator()(int item) const {
    const int first = item * Count;
    const Fields<float, Count> depths = rooftune::load_fields<Count>(scene.image.depths + first);
    const float x = first % scene.image.cols;
    const float y = first / scene.image.cols;
    Boxes boxes = pixel_boxes(depths[0], x, y);
#pragma unroll
    for (int i = 1; i < Count; ++i) boxes = Join{}(boxes, pixel_boxes(depths[i], x + i, y));
    return boxes;
  }

  __device__ Boxes pixel_boxes(float value, float x, float y) const {
    const float z = view_depth(scene.image, value);
    const int own =
        value < depth::background ? (z >= cuts->splits[0]) + (z >= cuts->splits[1]) + (z >= cuts->splits[2]) : -1;
    Boxes boxes;
#pragma unroll
    for (int i = 0; i < partitions * axes; ++i) {
      boxes[i] = range_if(i / axes == own, depth::light_coordinate(scene.light[i % axes], x, y, z));
    }
    return boxes;
  }
};

struct MakeResult {
  const Cuts* cuts;

  __device__ Result operator()(Boxes boxes) const {
#pragma unroll
    for (int i = 0; i < partitions * axes; ++i) boxes[i] = zero_if_empty(boxes[i]);
    return {cuts->range, boxes};
  }
};

template <class Item>
Pipeline build(const Scene& scene, bool with_boxes) {
  constexpr int count = sizeof(Item) / sizeof(float);
  if (scene.image.cols % count != 0) throw std::runtime_error("a row is not a whole number of items");
  const int items = scene.pixels() / count;
  Pipeline pipeline;
  auto* cuts = pipeline.arena.poisoned<Cuts>(1);
  auto* result = pipeline.arena.poisoned<Result>(1);
  pipeline.output = dense(with_boxes ? &result->range.low : &cuts->range.low, partition_floats(with_boxes));
  add_cub_step(pipeline, [=](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(storage, bytes, reinterpret_cast<const Item*>(scene.image.depths),
                                              thrust::make_transform_output_iterator(cuts, CutRange{scene.image}),
                                              items, Join{}, DepthRange{}, Range{});
  });
  if (!with_boxes) return pipeline;
  add_cub_step(pipeline, [=](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(storage, bytes, thrust::counting_iterator<int>(0),
                                              thrust::make_transform_output_iterator(result, MakeResult{cuts}), items,
                                              Join{}, ItemBoxes<count>{scene, cuts}, Boxes{});
  });
  return pipeline;
}

}  // namespace

Pipeline cub_partitions(const Scene& scene, bool with_boxes, int depths_per_item) {
  return depths_per_item == 4 ? build<float4>(scene, with_boxes) : build<float>(scene, with_boxes);
}

}  // namespace baselines
