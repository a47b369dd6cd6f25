// Reading and writing the scalars of a buffer whose type and layout are known only at run time.
#pragma once

#include "parameters.h"

namespace rooftune::harness {

using Bits = unsigned long long;

/// Calls `visit` for each index below `count`, spread over the grid.
template <class Visit>
__device__ void for_each_index(long long count, Visit visit) {
  const long long step = static_cast<long long>(gridDim.x) * blockDim.x;
#pragma unroll 1
  for (long long index = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x; index < count; index += step) {
    visit(index);
  }
}

__device__ inline char* place_of(const Stored& buffer, long long scalar) {
  if (buffer.rank > 0 || buffer.offsets != 0) {
    long long element = scalar / buffer.lanes;
    const long long lane = scalar - element * buffer.lanes;
    long long offset = buffer.offsets != 0 ? reinterpret_cast<const long long*>(buffer.offsets)[element] : 0;
    // Every cold start waits for these kernels to compile, and unrolled loops would double that time.
#pragma unroll 1
    for (int axis = buffer.rank - 1; axis >= 0; --axis) {
      const long long outer = axis > 0 ? element / buffer.extents[axis] : 0;
      offset += (element - outer * buffer.extents[axis]) * buffer.strides[axis];
      element = outer;
    }
    scalar = offset * buffer.lanes + lane;
  }
  return reinterpret_cast<char*>(buffer.address) + scalar * buffer.format.bytes;
}

__device__ inline Bits load(const Stored& buffer, long long scalar) {
  const char* place = place_of(buffer, scalar);
  if (buffer.format.bytes == 4) return *reinterpret_cast<const unsigned*>(place);
  if (buffer.format.bytes == 2) return *reinterpret_cast<const unsigned short*>(place);
  if (buffer.format.bytes == 1) return *reinterpret_cast<const unsigned char*>(place);
  return *reinterpret_cast<const Bits*>(place);
}

__device__ inline void store(const Stored& buffer, long long scalar, Bits bits) {
  char* place = place_of(buffer, scalar);
  if (buffer.format.bytes == 4) *reinterpret_cast<unsigned*>(place) = bits;
  if (buffer.format.bytes == 2) *reinterpret_cast<unsigned short*>(place) = bits;
  if (buffer.format.bytes == 1) *reinterpret_cast<unsigned char*>(place) = bits;
  if (buffer.format.bytes == 8) *reinterpret_cast<Bits*>(place) = bits;
}

__device__ inline double value_of(Bits bits, ScalarFormat format) {
  const int unused_bits = 64 - 8 * format.bytes;
  if (format.family == Family::unsigned_integer) return bits;
  if (format.family == Family::signed_integer) return static_cast<long long>(bits << unused_bits) >> unused_bits;
  if (format.family == Family::brain_floating) return __uint_as_float(bits << 16);
  if (format.bytes == 4) return __uint_as_float(bits);
  if (format.bytes == 8) return __longlong_as_double(bits);
  float widened;
  asm("cvt.f32.f16 %0, %1;" : "=f"(widened) : "h"(static_cast<unsigned short>(bits)));
  return widened;
}

/// Rounds to nearest for a floating format, and towards zero for an integer.
template <class Number>
__device__ Bits bits_of(Number value, ScalarFormat format) {
  if (is_integer(format)) {
    const Bits bits = value > 0 ? static_cast<Bits>(value) : static_cast<Bits>(static_cast<long long>(value));
    return bits & (~0ULL >> (64 - 8 * format.bytes));
  }
  if (format.bytes == 8) return __double_as_longlong(static_cast<double>(value));
  const unsigned single = __float_as_uint(static_cast<float>(value));
  if (format.bytes == 4) return single;
  if (format.family == Family::brain_floating) return (single + 0x7FFF + ((single >> 16) & 1)) >> 16;
  unsigned short half;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(static_cast<float>(value)));
  return half;
}

}  // namespace rooftune::harness
