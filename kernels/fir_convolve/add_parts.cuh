// The second pass, when the response is cut into parts. It adds in a fixed order, so the bits repeat.
#pragma once

namespace fir_convolve {

/// Sums `partials[part][i]` over the parts. A block's rows of threads share out the parts; it needs a float of shared
/// memory a thread.
static __global__ void add_parts(float* __restrict__ output, const float* __restrict__ partials, int parts,
                                 size_t count) {
  extern __shared__ float row_sums[];
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;

  float sum = 0.0f;
  if (i < count) {
#pragma unroll 8
    for (int part = threadIdx.y; part < parts; part += blockDim.y) sum += partials[part * count + i];
  }
  row_sums[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  __syncthreads();

  if (threadIdx.y != 0 || i >= count) return;
#pragma unroll 4
  for (int row = 1; row < blockDim.y; ++row) sum += row_sums[row * blockDim.x + threadIdx.x];
  output[i] = sum;
}

}  // namespace fir_convolve
