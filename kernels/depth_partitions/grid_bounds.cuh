// From each block's keys to the bounds of the whole grid.
#pragma once

#include "../common/bound_keys.cuh"
#include "../common/choice.h"
#include "../common/last_block.cuh"
#include "../common/reduce_fields.cuh"

namespace depth_partitions {

template <int Count>
using Keys = rooftune::Fields<unsigned, Count>;

/// For the "atomics" merge, `keys` is one set of keys, and it and `arrivals` are zero before and after a launch. For
/// "second_pass" it has one set a block.
struct Scratch {
  unsigned* keys;
  unsigned* arrivals;
};

/// Returns the block's largest key i in thread i.
template <class Config, int Count>
__device__ unsigned block_max(const Keys<Count>& keys) {
  return rooftune::reduce_fields<Config>(keys, [](unsigned a, unsigned b) { return max(a, b); });
}

template <class Config, int Count>
__device__ int partial_index(int block, int blocks, int field) {
  return Config::layout == "by_field" ? field * blocks + block : block * Count + field;
}

/// Takes the block's key i from thread i. With atomics, the last block writes `bounds` and leaves the scratch zeroed,
/// so a pass is one launch; otherwise `merge_partials` must follow.
template <class Config, int Count>
__device__ void submit(float* bounds, Scratch scratch, unsigned key) {
  const int field = threadIdx.x;
  if constexpr (Config::merge == "atomics") {
    if (field < Count) atomicMax(&scratch.keys[field], key);
    if (rooftune::is_last_block(scratch.arrivals) && field < Count) {
      bounds[field] = rooftune::bound_of_key(field, atomicExch(&scratch.keys[field], 0));
    }
  } else {
    if (field < Count) scratch.keys[partial_index<Config, Count>(blockIdx.x, gridDim.x, field)] = key;
  }
}

/// One block merges the keys of `blocks` blocks into `result[first]` and those after it.
template <class Config, int Count>
__global__ void __launch_bounds__(Config::group)
    merge_partials(float* result, int first, const unsigned* partials, int blocks) {
  Keys<Count> keys = {};
  for (int block = threadIdx.x; block < blocks; block += Config::group) {
#pragma unroll
    for (int field = 0; field < Count; ++field) {
      keys[field] = max(keys[field], partials[partial_index<Config, Count>(block, blocks, field)]);
    }
  }
  const unsigned key = block_max<Config>(keys);
  if (threadIdx.x < Count) result[first + threadIdx.x] = rooftune::bound_of_key(threadIdx.x, key);
}

}  // namespace depth_partitions
