// Launch shapes for the kernels that are not being compared.
#pragma once

#include "kernels/baselines/support/errors.h"

namespace baselines {

constexpr int block_threads = 256;

constexpr long long ceil_div(long long count, long long step) { return (count + step - 1) / step; }

/// One thread an item.
constexpr unsigned blocks_for(long long items) { return static_cast<unsigned>(ceil_div(items, block_threads)); }

inline int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, 0), "describing the GPU");
  return value;
}

/// As many blocks as the GPU holds at once.
inline unsigned resident_blocks() {
  static const unsigned blocks = device_attribute(cudaDevAttrMultiProcessorCount) *
                                 device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / block_threads;
  return blocks;
}

/// The grid that rooftune gives its harness kernels, whose threads loop over the items.
inline unsigned spread_blocks() { return 4 * resident_blocks(); }

}  // namespace baselines
