#include <cublas_v2.h>

#include "kernels/baselines/cases/transpose.h"

namespace baselines {

Pipeline cublas_transpose(const Matrix& matrix, int output_pitch) {
  Pipeline pipeline;
  cublasHandle_t handle = nullptr;
  check_library(cublasCreate(&handle), "cublasCreate");
  pipeline.arena.defer([handle] { cublasDestroy(handle); });
  auto* output = pipeline.arena.poisoned<float>(1LL * matrix.cols * output_pitch);
  pipeline.output = strided(output, {{matrix.cols, output_pitch}, {matrix.rows, 1}});
  // cuBLAS is column-major, so it sees the input as cols by rows. With a factor of zero it does not read the addend.
  pipeline.steps.emplace_back([=] {
    const float one = 1;
    const float zero = 0;
    check_library(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, matrix.rows, matrix.cols, &one,
                              static_cast<const float*>(matrix.elements), matrix.cols, &zero, output, output_pitch,
                              output, output_pitch),
                  "cublasSgeam");
  });
  return pipeline;
}

}  // namespace baselines
