// Reduces up to 32 fields a thread over a one-dimensional block, in a fixed order.
#pragma once

#include <cub/block/block_reduce.cuh>

#include "choice.h"
#include "fields.cuh"

namespace rooftune {

/// Leaves the warp's total of field i in lane i. At each step a lane hands half of its fields to its partner and
/// keeps the rest, so 32 fields take 31 shuffles where one tree a field takes 160.
template <class T, int Count, class Operator>
__device__ T reduce_fields_in_warp(Fields<T, Count> fields, Operator combine) {
#pragma unroll
  for (int bit = 16; bit > 0; bit /= 2) {
#pragma unroll
    for (int low = 0; low < Count; ++low) {
      if (low >= bit) continue;
      const int high = low + bit < Count ? low + bit : low;
      const bool keeps_high = threadIdx.x & bit;
      const T kept = keeps_high ? fields[high] : fields[low];
      const T given = keeps_high ? fields[low] : fields[high];
      fields[low] = combine(kept, __shfl_xor_sync(~0u, given, bit));
    }
  }
  return fields[0];
}

template <int Threads, class T, int Count, class Operator>
__device__ T reduce_fields_by_shuffles(const Fields<T, Count>& fields, Operator combine) {
  __shared__ T warp_totals[Threads];
  T total = reduce_fields_in_warp(fields, combine);
  warp_totals[threadIdx.x] = total;
  __syncthreads();
  if (threadIdx.x < Count) {
#pragma unroll
    for (int warp = 1; warp < Threads / 32; ++warp) total = combine(total, warp_totals[32 * warp + threadIdx.x]);
  }
  return total;
}

/// Four fields at a time: raking keeps every thread's item in shared memory, and all the fields would not fit.
template <int Threads, cub::BlockReduceAlgorithm Algorithm, class T, int Count, class Operator>
__device__ T reduce_fields_by_cub(const Fields<T, Count>& fields, Operator combine) {
  constexpr int width = Count < 4 ? Count : 4;
  static_assert(Count % width == 0);
  using Item = Fields<T, width>;
  using BlockReduce = cub::BlockReduce<Item, Threads, Algorithm>;
  __shared__ typename BlockReduce::TempStorage storage;
  __shared__ Item totals[Count / width];

  const auto combine_items = [combine](Item a, const Item& b) {
    for (int i = 0; i < width; ++i) a[i] = combine(a[i], b[i]);
    return a;
  };
#pragma unroll
  for (int first = 0; first < Count; first += width) {
    Item item;
    for (int i = 0; i < width; ++i) item[i] = fields[first + i];
    const Item total = BlockReduce(storage).Reduce(item, combine_items);
    if (threadIdx.x == 0) totals[first / width] = total;
    __syncthreads();
  }
  return threadIdx.x < Count ? totals[threadIdx.x / width][threadIdx.x % width] : T{};
}

/// Returns the block's total of field i in thread i. `Config::group` is the block's size, and `Config::reduction` is
/// "cub_warps", "cub_raking" or "shuffles". Calls share their storage, so a barrier must come between two.
template <class Config, class T, int Count, class Operator>
__device__ T reduce_fields(const Fields<T, Count>& fields, Operator combine) {
  static_assert(Count <= 32 && Config::group % 32 == 0);
  if constexpr (Config::reduction == "cub_warps") {
    return reduce_fields_by_cub<Config::group, cub::BLOCK_REDUCE_WARP_REDUCTIONS>(fields, combine);
  } else if constexpr (Config::reduction == "cub_raking") {
    return reduce_fields_by_cub<Config::group, cub::BLOCK_REDUCE_RAKING>(fields, combine);
  } else {
    return reduce_fields_by_shuffles<Config::group>(fields, combine);
  }
}

}  // namespace rooftune
