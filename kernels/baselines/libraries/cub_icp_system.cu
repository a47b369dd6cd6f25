// One reduction over pixel numbers, with the kernel's own arithmetic, so that no terms are stored.
#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "kernels/baselines/cases/icp.h"
#include "kernels/baselines/libraries/cub_step.h"
#include "kernels/common/icp_pixel.cuh"

namespace baselines {
namespace {

namespace icp = rooftune::icp;

struct PixelTerms {
  Frame frame;

  __device__ icp::Terms operator()(int pixel) const {
    const int x = pixel % frame.cols;
    const int y = pixel / frame.cols;
    const int right = x + 1 < frame.cols ? 1 : 0;
    const int below = y + 1 < frame.rows ? frame.cols : 0;
    const auto sum = [&](const unsigned short* depth) {
      return depth[pixel] + depth[pixel + right] + depth[pixel + below] + depth[pixel + below + right];
    };
    const unsigned normal = frame.model_normal[pixel];
    return icp::pixel_terms(icp::pixel_ray(frame.camera, x, y), {sum(frame.sensor_depth), sum(frame.model_depth)},
                            normal, icp::is_accepted(frame.weight[pixel], frame.sensor_normal[pixel], normal));
  }
};

struct AddTerms {
  __device__ icp::Terms operator()(icp::Terms sums, const icp::Terms& terms) const {
#pragma unroll
    for (int term = 0; term < icp::term_count; ++term) sums[term] += terms[term];
    return sums;
  }
};

}  // namespace

Pipeline cub_icp_system(const Frame& frame) {
  Pipeline pipeline;
  auto* sums = pipeline.arena.poisoned<icp::Terms>(1);
  pipeline.output = dense(reinterpret_cast<float*>(sums), icp::term_count);
  add_cub_step(pipeline, [=](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(storage, bytes, thrust::counting_iterator<int>(0), sums,
                                              frame.rows * frame.cols, AddTerms{}, PixelTerms{frame}, icp::Terms{});
  });
  return pipeline;
}

}  // namespace baselines
