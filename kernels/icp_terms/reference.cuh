#pragma once

#include <cuda_fp16.h>

#include "../common/icp_reference.cuh"

namespace icp_terms {

/// One thread a pixel; `output` is [7][pixels][4].
template <class T>
__global__ void reference(T* output, rooftune::icp::Frame frame) {
  const size_t pixels = frame.rows * frame.cols;
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= pixels) return;

  double terms[rooftune::icp::term_count];
  rooftune::icp::reference::pixel_terms(terms, frame, pixel);
  for (int term = 0; term < rooftune::icp::term_count; ++term) {
    output[(term / 4 * pixels + pixel) * 4 + term % 4] = static_cast<T>(terms[term]);
  }
}

}  // namespace icp_terms
