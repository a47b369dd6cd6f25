// What the measuring worker and its kernels pass to each other. Plain C++, for both NVRTC and the host compiler.
#pragma once

namespace rooftune::harness {

enum class Family : char { other, boolean, signed_integer, unsigned_integer, floating, brain_floating, pointer };

struct ScalarFormat {
  Family family = Family::other;
  int bytes = 0;
};

#ifdef __CUDACC__
__host__ __device__
#endif
    constexpr bool is_integer(ScalarFormat format) {
  return format.family == Family::signed_integer || format.family == Family::unsigned_integer;
}

/// A kernel's parameter, a constant, or a member of one, as the compiler laid it out.
struct Slot {
  long long offset = 0;
  ScalarFormat format;
  ScalarFormat pointee;
};

constexpr int max_extents = 6;

/// A buffer as a sequence of scalars in logical order, however it is stored.
struct Stored {
  unsigned long long address = 0;
  unsigned long long offsets = 0;  ///< the address of each element's place, or 0 if the strides give it
  long long scalars = 0;
  ScalarFormat format;
  int lanes = 1;
  int rank = 0;  ///< 0 for a dense buffer
  // NOLINTBEGIN(modernize-avoid-c-arrays): NVRTC has no <array>
  long long extents[max_extents] = {};
  long long strides[max_extents] = {};
  // NOLINTEND(modernize-avoid-c-arrays)
};

enum class Distribution : char { uniform, normal, constant };

struct Comparison {
  unsigned long long mismatches = 0;
  unsigned long long first = ~0ULL;  ///< the first mismatch's scalar
  double got = 0;
  double expected = 0;
};

struct Summary {
  unsigned long long non_finite = 0;
  unsigned long long non_zero = 0;  ///< among the finite
  unsigned long long unlike_first = 0;
  double log2_sum = 0;  ///< over the magnitudes of the finite and non-zero
};

}  // namespace rooftune::harness
