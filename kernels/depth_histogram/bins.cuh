// A block's histogram in shared memory. It has one bin more than the result, where background pixels go without a
// branch.
#pragma once

#include "../common/bound_keys.cuh"
#include "../common/choice.h"
#include "../common/fields.cuh"

namespace depth_histogram {

using rooftune::Fields;

/// Word 0 of a bin is a count. The others are keys of bounds: min and max on each of the light's axes in turn.
__device__ inline unsigned combine(int word, unsigned a, unsigned b) { return word == 0 ? a + b : max(a, b); }

__device__ inline void combine_atomically(int word, unsigned* target, unsigned value) {
  if (word == 0) {
    atomicAdd(target, value);
  } else {
    atomicMax(target, value);
  }
}

/// The layouts in which all lanes update the same word of their bins at once. The copies of a word are in adjacent
/// banks, and a lane keeps to one of them.
template <class Config, int Words>
struct PlainBins {
  static constexpr int axes = Words / 2;
  static constexpr int words_per_bin = Config::layout == "padded" ? 8 : Words;
  using Entry = Fields<unsigned, Words>;

  unsigned* memory;
  int bins;

  __device__ int size() const { return bins * words_per_bin * Config::copies; }

  __device__ static float4 lane_axis(const float4* light, int axis) { return light[axis]; }

  __device__ unsigned* at(int bin, int word, unsigned copy) const {
    const int slot = Config::layout == "by_field" ? word * bins + bin : bin * words_per_bin + word;
    return memory + slot * Config::copies + copy % Config::copies;
  }

  __device__ void add(int bin, const Entry& entry) const {
#pragma unroll
    for (int word = 0; word < Words; ++word) combine_atomically(word, at(bin, word, threadIdx.x), entry[word]);
  }

  /// Each thread starts at another copy, to spread the reads over the banks.
  __device__ unsigned total(int bin, int word) const {
    unsigned total = 0;
    for (int copy = 0; copy < Config::copies; ++copy) total = combine(word, total, *at(bin, word, threadIdx.x + copy));
    return total;
  }
};

/// A layout whose speed does not depend on the data. A bin has eight keys, two of them spare, and eight lanes go
/// through them in eight different orders: at step s, lane l updates key s ^ l. Whatever their bins, those lanes are
/// always in different banks. With four copies, one for each eight lanes, so is the whole warp.
template <class Config>
struct SkewedBins {
  static constexpr int axes = 4;
  static constexpr int keys = 2 * axes;
  using Entry = Fields<unsigned, 1 + keys>;

  unsigned* memory;
  int bins;

  __device__ int size() const { return bins * (keys * Config::copies + 1); }

  /// Rather than reorder each pixel's keys, a lane reorders the light, once: it takes the axes in its own order, and
  /// an odd lane mirrors them, which swaps min and max. The spare keys repeat the last axis.
  __device__ static float4 lane_axis(const float4* light, int axis) {
    const float4 row = light[min(axis ^ (threadIdx.x % keys / 2), 2u)];
    return threadIdx.x % 2 == 0 ? row : float4{-row.x, -row.y, -row.z, -row.w};
  }

  __device__ unsigned* count_at(int bin) const { return memory + bins * keys * Config::copies + bin; }

  __device__ unsigned* key_at(int bin, unsigned key, unsigned copy) const {
    return memory + (copy % Config::copies * keys + key) + bin * (Config::copies * keys);
  }

  __device__ void add(int bin, const Entry& entry) const {
    atomicAdd(count_at(bin), entry[0]);
#pragma unroll
    for (int step = 0; step < keys; ++step) {
      atomicMax(key_at(bin, step ^ (threadIdx.x % keys), threadIdx.x / keys), entry[1 + step]);
    }
  }

  __device__ unsigned total(int bin, int word) const {
    if (word == 0) return *count_at(bin);
    unsigned key = 0;
    for (int copy = 0; copy < Config::copies; ++copy) key = max(key, *key_at(bin, word - 1, bin + copy));
    return key;
  }
};

template <class Bins>
__device__ Bins cleared(Bins table) {
  for (int i = threadIdx.x; i < table.size(); i += blockDim.x) table.memory[i] = 0;
  __syncthreads();
  return table;
}

/// Empty bins in the block's dynamic shared memory. The whole block must call it.
template <class Config, int Words>
__device__ auto make_bins(int bins) {
  extern __shared__ unsigned bin_memory[];
  if constexpr (Config::layout == "skewed") {
    static_assert(Words == 7, "only bounds can be skewed");
    static_assert(Config::update != "warp", "a warp's lanes hold their keys in different orders");
    return cleared(SkewedBins<Config>{bin_memory, bins + 1});
  } else {
    return cleared(PlainBins<Config, Words>{bin_memory, bins + 1});
  }
}

}  // namespace depth_histogram
