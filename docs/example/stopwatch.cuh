// Times GPU work as rooftune does: from a cold L2, between two events, queued behind a gate.
#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
using DeviceArray = std::unique_ptr<T, cudaError_t (*)(void*)>;

template <class T>
DeviceArray<T> zeroed_array(size_t count) {
  T* data = nullptr;
  check(cudaMalloc(&data, count * sizeof(T)));
  DeviceArray<T> array(data, cudaFree);
  check(cudaMemset(data, 0, count * sizeof(T)));
  return array;
}

/// Reads, since writing would leave dirty lines in L2 for the timed work to evict.
static __global__ void empty_l2(uint4* zeros, size_t count) {
  unsigned seen = 0;
  for (size_t index = (blockIdx.x * blockDim.x) + threadIdx.x; index < count; index += gridDim.x * blockDim.x) {
    const uint4 words = __ldcg(zeros + index);
    seen |= words.x | words.y | words.z | words.w;
  }
  if (seen != 0) zeros->x = 0;
}

/// Holds the stream until the host has queued what follows, so that the host's gaps are not timed. It gives up in the
/// end, since a first launch may wait for it while loading its kernel.
static __global__ void gate(const volatile int* opened, int ticket) {
  const long long start = clock64();
  while (*opened < ticket && clock64() - start < 100'000'000) {
  }
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());  // NOLINT(modernize-use-ranges): this project is C++17
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

class Stopwatch {
 public:
  Stopwatch(size_t l2_bytes, int sm_count)
      : vectors_(4 * l2_bytes / sizeof(uint4)), blocks_(32 * sm_count), zeros_(zeroed_array<uint4>(vectors_)) {
    check(cudaEventCreate(&start_));
    check(cudaEventCreate(&stop_));
    check(cudaHostAlloc(&opened_, sizeof(int), cudaHostAllocMapped));
    *opened_ = 0;
  }
  ~Stopwatch() {
    cudaFreeHost(opened_);
    cudaEventDestroy(start_);
    cudaEventDestroy(stop_);
  }

  /// What a launch costs goes through a cycle of four, counted over the whole process. With one more launch after
  /// every fourth sample, each of the four means meets every phase once.
  template <class Work>
  double median_seconds(const Work& work) {
    work();
    std::vector<double> means(4);
    for (int phase = 0; phase < 4; ++phase) {
      for (double& mean : means) mean += time_once(work) / 4;
      gate<<<1, 1>>>(opened_, 0);
    }
    return median(means);
  }

 private:
  template <class Work>
  double time_once(const Work& work) {
    const int ticket = *opened_ + 1;
    empty_l2<<<blocks_, 256>>>(zeros_.get(), vectors_);
    gate<<<1, 1>>>(opened_, ticket);
    check(cudaEventRecord(start_));
    work();
    check(cudaEventRecord(stop_));
    *static_cast<volatile int*>(opened_) = ticket;
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return 1e-3 * milliseconds;
  }

  size_t vectors_;
  int blocks_;
  DeviceArray<uint4> zeros_;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  int* opened_ = nullptr;
};
