// Three ways to get a pixel into its bin. Each takes pixels through `add`, and is done after `flush`.
#pragma once

#include "bins.cuh"

namespace depth_histogram {

/// One atomic for each word of each pixel.
template <class Bins>
struct PlainUpdates {
  Bins bins;

  __device__ void add(int bin, const typename Bins::Entry& entry) { bins.add(bin, entry); }
  __device__ void flush() {}
};

/// Lanes that share a bin combine their pixels, and one of them updates it. The search for such groups stops at the
/// first small one, so that noisy data pays for one vote only.
template <class Bins>
struct WarpUpdates {
  static constexpr int smallest_group = 4;

  Bins bins;

  __device__ void add(int bin, const typename Bins::Entry& entry) {
    const int lane = threadIdx.x % 32;
    unsigned waiting = ~0u;
    while (waiting != 0) {
      const int leader = __ffs(waiting) - 1;
      const bool member = bin == __shfl_sync(~0u, bin, leader);
      const unsigned group = __ballot_sync(~0u, member);
      if (__popc(group) < smallest_group) break;

      typename Bins::Entry total;
      total[0] = __popc(group);
#pragma unroll
      for (int word = 1; word <= 2 * Bins::axes; ++word) total[word] = rooftune::warp_max_key(member ? entry[word] : 0);
      if (lane == leader) bins.add(bin, total);
      waiting &= ~group;
    }
    if (waiting >> lane & 1) bins.add(bin, entry);
  }

  __device__ void flush() {}
};

/// A thread keeps a run of pixels with one bin in registers, and updates the bin when the run ends.
template <class Bins>
struct RunUpdates {
  Bins bins;
  int run_bin = 0;
  typename Bins::Entry run = {};

  __device__ void add(int bin, const typename Bins::Entry& entry) {
    if (bin != run_bin) {
      flush();
      run_bin = bin;
    }
#pragma unroll
    for (int word = 0; word <= 2 * Bins::axes; ++word) run[word] = combine(word, run[word], entry[word]);
  }

  __device__ void flush() {
    bins.add(run_bin, run);
    run = {};
  }
};

template <class Config, class Bins>
__device__ auto make_updates(Bins bins) {
  if constexpr (Config::update == "warp") {
    return WarpUpdates<Bins>{bins};
  } else if constexpr (Config::update == "runs") {
    return RunUpdates<Bins>{bins};
  } else {
    return PlainUpdates<Bins>{bins};
  }
}

}  // namespace depth_histogram
