// Device memory and library handles that live and end together.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "kernels/baselines/support/errors.h"

namespace baselines {

class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept : releases_(std::exchange(other.releases_, {})) {}
  Arena& operator=(Arena&& other) noexcept {
    std::swap(releases_, other.releases_);
    return *this;
  }
  ~Arena() {
    for (; !releases_.empty(); releases_.pop_back()) releases_.back()();
  }

  /// `release` runs when the arena ends, before those that were added earlier.
  void defer(std::function<void()> release) { releases_.push_back(std::move(release)); }

  /// Every bit is set, which is a NaN in each floating type.
  template <class T>
  T* poisoned(long long count) {
    return static_cast<T*>(allocate(count * sizeof(T), 0xFF));
  }

  template <class T>
  T* zeroed(long long count) {
    return static_cast<T*>(allocate(count * sizeof(T), 0));
  }

 private:
  void* allocate(std::size_t bytes, int byte) {
    if (bytes == 0) return nullptr;
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocating " + std::to_string(bytes) + " bytes");
    defer([memory] { cudaFree(memory); });
    check(cudaMemset(memory, byte, bytes), "initialising memory");
    return memory;
  }

  std::vector<std::function<void()>> releases_;
};

}  // namespace baselines
