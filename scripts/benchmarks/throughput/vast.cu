// A kernel with a vast space: it passes over its share of a vector in seven parts, each unrolled by a knob of its own.
template <int Unroll>
__device__ void double_part(float* output, const float* input, int part, int count) {
  const int length = count / 7;
#pragma unroll Unroll
  for (int index = blockIdx.x * block_size_x + threadIdx.x; index < length; index += gridDim.x * block_size_x) {
    output[part * length + index] = 2 * input[part * length + index];
  }
}

__global__ void double_parts(float* output, const float* input, int count) {
  double_part<unroll_0>(output, input, 0, count);
  double_part<unroll_1>(output, input, 1, count);
  double_part<unroll_2>(output, input, 2, count);
  double_part<unroll_3>(output, input, 3, count);
  double_part<unroll_4>(output, input, 4, count);
  double_part<unroll_5>(output, input, 5, count);
  double_part<unroll_6>(output, input, 6, count);
}
