// One thread a pixel, with atomics straight on the result. A bound is one pixel's coordinate and involves no further
// rounding, so the result is compared bit for bit.
#pragma once

#include "../common/depth_image.cuh"
#include "../common/range_reference.cuh"

namespace depth_histogram {

__device__ inline rooftune::reference::Range& reference_range(unsigned* bin, int axis) {
  return reinterpret_cast<rooftune::reference::Range*>(bin + 1)[axis];
}

/// One block a bin.
__global__ void reference_begin(unsigned* histogram, int words) {
  unsigned* bin = histogram + blockIdx.x * words;
  bin[0] = 0;
  for (int axis = 0; axis < words / 2; ++axis) reference_range(bin, axis).make_empty();
}

__global__ void reference_add(unsigned* histogram, int words, rooftune::depth::Image image, const float4* light,
                              int bins) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= image.rows * image.cols) return;
  const float depth = image.depths[pixel];
  if (depth >= rooftune::depth::background) return;

  unsigned* bin = histogram + static_cast<int>(double{depth} * bins) * words;
  atomicAdd(bin, 1);
  const float z = view_depth(image, depth);
  for (int axis = 0; axis < words / 2; ++axis) {
    const float coordinate = rooftune::depth::light_coordinate(light[axis], pixel % image.cols, pixel / image.cols, z);
    reference_range(bin, axis).include(coordinate);
  }
}

/// One block a bin.
__global__ void reference_end(unsigned* histogram, int words) {
  for (int axis = 0; axis < words / 2; ++axis) reference_range(histogram + blockIdx.x * words, axis).zero_if_empty();
}

}  // namespace depth_histogram
