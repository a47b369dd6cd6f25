// The transpose by its definition, one thread an element.
#pragma once

#include <cuda_fp16.h>

namespace transpose {

template <class T>
__global__ void reference(T* output, const T* input, long long rows, long long cols) {
  const long long index = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index >= rows * cols) return;
  const long long row = index / cols, col = index % cols;
  output[col * rows + row] = input[index];
}

}  // namespace transpose
