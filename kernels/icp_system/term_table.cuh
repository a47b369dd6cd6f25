// Sets of 28 terms in device memory: one set a pixel when terms are stored, and one a block for the partial sums.
#pragma once

#include "../common/choice.h"
#include "../common/icp_pixel.cuh"

namespace icp_system {

using namespace rooftune::icp;

__device__ inline void add(Terms& sums, const Terms& terms) {
#pragma unroll
  for (int term = 0; term < term_count; ++term) sums[term] += terms[term];
}

template <class Config>
struct TermTable {
  float4* quads;
  int sets;

  __device__ float4& at(size_t set, size_t quad) const {
    return quads[Config::layout == "planar" ? quad * sets + set : set * quad_count + quad];
  }

  __device__ void store(int set, const Terms& terms) const {
#pragma unroll
    for (int quad = 0; quad < quad_count; ++quad) at(set, quad) = quad_of(terms, quad);
  }

  __device__ void store_term(int set, int term, float value) const {
    reinterpret_cast<float*>(&at(set, term / 4))[term % 4] = value;
  }

  __device__ Terms load(int set) const {
    Terms terms;
#pragma unroll
    for (int quad = 0; quad < quad_count; ++quad) {
      const auto four = rooftune::load_fields<4>(&at(set, quad).x);
      for (int i = 0; i < 4; ++i) terms[4 * quad + i] = four[i];
    }
    return terms;
  }

  /// The sum of the sets `first`, `first + step`...
  __device__ Terms sum(int first, int step) const {
    Terms sums = {};
#pragma unroll 1
    for (int set = first; set < sets; set += step) add(sums, load(set));
    return sums;
  }
};

}  // namespace icp_system
