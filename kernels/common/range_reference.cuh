// For references: a minimum and a maximum in device memory, kept by comparing floats.
#pragma once

namespace rooftune::reference {

struct Range {
  float low, high;

  __device__ void make_empty() {
    low = 1e38f;
    high = -1e38f;
  }

  /// Any number of threads may call it at once.
  __device__ void include(float value) {
    for (float seen = low; value < seen;) seen = compare_and_swap(low, seen, value);
    for (float seen = high; value > seen;) seen = compare_and_swap(high, seen, value);
  }

  __device__ void zero_if_empty() {
    if (low > high) low = high = 0;
  }

 private:
  __device__ static float compare_and_swap(float& target, float expected, float value) {
    return __int_as_float(atomicCAS(reinterpret_cast<int*>(&target), __float_as_int(expected), __float_as_int(value)));
  }
};

}  // namespace rooftune::reference
