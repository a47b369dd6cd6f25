// The input of a transpose, and the pipelines that take it.
#pragma once

#include "kernels/baselines/support/contest.h"

namespace baselines {

struct Matrix {
  int rows, cols;
  const char* type;
  const void* elements;
};

Winner tuned_transpose(const Matrix& matrix);

/// For floats.
Pipeline cublas_transpose(const Matrix& matrix, int output_pitch);

}  // namespace baselines
