#pragma once

#include "../common/icp_reference.cuh"

namespace icp_system {

/// Block i sums term i, in double precision. A block has at most 512 threads.
__global__ void __launch_bounds__(512) reference(float* sums, rooftune::icp::Frame frame) {
  __shared__ double thread_sums[512];
  double sum = 0;
  for (int pixel = threadIdx.x; pixel < frame.rows * frame.cols; pixel += blockDim.x) {
    double terms[rooftune::icp::term_count];
    rooftune::icp::reference::pixel_terms(terms, frame, pixel);
    sum += terms[blockIdx.x];
  }
  thread_sums[threadIdx.x] = sum;
  __syncthreads();

  if (threadIdx.x != 0) return;
  for (int thread = 1; thread < blockDim.x; ++thread) sum += thread_sums[thread];
  sums[blockIdx.x] = static_cast<float>(sum);
}

}  // namespace icp_system
