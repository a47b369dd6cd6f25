// Failed CUDA calls as exceptions.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

namespace baselines {

inline void check(cudaError_t status, const std::string& action) {
  if (status != cudaSuccess) throw std::runtime_error(action + ": " + cudaGetErrorString(status));
}

/// For cuBLAS, cuFFT and cuDNN, whose status is 0 on success.
inline void check_library(int status, const std::string& function) {
  if (status != 0) throw std::runtime_error(function + " failed with status " + std::to_string(status));
}

/// Waits for the GPU, and throws if a launch was refused or a kernel faulted.
inline void synchronize() {
  check(cudaGetLastError(), "launching a kernel");
  check(cudaDeviceSynchronize(), "running a kernel");
}

}  // namespace baselines
