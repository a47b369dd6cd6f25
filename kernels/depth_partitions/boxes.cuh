// Two places for a block to grow the partitions' boxes. Each takes pixels through `add`, which ignores the partition
// `no_partition`; then `block_key` returns key i of the block's boxes in thread i.
#pragma once

#include "grid_bounds.cuh"

namespace depth_partitions {

constexpr int partition_count = 4;
constexpr int no_partition = partition_count;

/// Min and max on each of the light's axes in turn.
constexpr int keys_per_box = 6;
constexpr int box_key_count = partition_count * keys_per_box;

/// Registers cannot be indexed, so every pixel is offered to every box: 24 conditional maxima.
template <class Config>
class RegisterBoxes {
 public:
  __device__ void add(int partition, const Keys<keys_per_box>& pixel) {
#pragma unroll
    for (int i = 0; i < box_key_count; ++i) {
      if (i / keys_per_box == partition) keys_[i] = max(keys_[i], pixel[i % keys_per_box]);
    }
  }

  __device__ unsigned block_key() const { return block_max<Config>(keys_); }

 private:
  Keys<box_key_count> keys_ = {};
};

/// Six atomics a pixel. Each lane has its own copy of the boxes, in its own bank, so they never conflict. Min keys are
/// kept inverted, which makes them max keys again and saves a pixel three instructions.
template <class Config>
class SharedBoxes {
 public:
  __device__ SharedBoxes() {
    __shared__ unsigned keys[rows][32];
    keys_ = keys;
    for (int row = threadIdx.x / 32; row < rows; row += Config::group / 32)
      keys_[row][threadIdx.x % 32] = row % 2 == 0 ? ~0u : 0;
    __syncthreads();
  }

  __device__ void add(int partition, const Keys<keys_per_box>& pixel) {
    auto* const box = keys_ + partition * keys_per_box;
#pragma unroll
    for (int i = 0; i < keys_per_box; i += 2) {
      atomicMin(&box[i][threadIdx.x % 32], ~pixel[i]);
      atomicMax(&box[i + 1][threadIdx.x % 32], pixel[i + 1]);
    }
  }

  __device__ unsigned block_key() const {
    __syncthreads();
    unsigned key = 0;
    if (threadIdx.x < box_key_count) {
      const unsigned inversion = threadIdx.x % 2 == 0 ? ~0u : 0;
      // Each thread starts in another bank.
      for (int copy = 0; copy < 32; ++copy) key = max(key, keys_[threadIdx.x][threadIdx.x ^ copy] ^ inversion);
    }
    return key;
  }

 private:
  static constexpr int rows = box_key_count + keys_per_box;  // A spare box takes `no_partition` without a branch.
  unsigned (*keys_)[32];
};

/// The whole block must call it.
template <class Config>
__device__ auto make_boxes() {
  if constexpr (Config::boxes == "shared") {
    return SharedBoxes<Config>();
  } else {
    return RegisterBoxes<Config>();
  }
}

}  // namespace depth_partitions
