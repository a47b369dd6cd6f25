// Minima and maxima of floats, all found with one operation: the maximum of unsigned keys. Hardware has that as an
// atomic and as a warp reduction, and its identity is zero, so cleared memory is an empty range.
#pragma once

namespace rooftune {

/// Grows with `value`, negative ones included.
__device__ inline unsigned max_key(float value) {
  const int bits = __float_as_int(value);
  return bits ^ ((bits >> 31) | 0x80000000);
}

/// Shrinks as `value` grows. It equals `max_key(-value)`.
__device__ inline unsigned min_key(float value) { return ~max_key(value); }

/// The value behind entry `index` of a list of keys that alternates: min, max, min, max... The bounds of nothing
/// are zero, and a zero is always positive.
__device__ inline float bound_of_key(int index, unsigned key) {
  if (key == 0) return 0;
  const int bits = index % 2 == 0 ? ~key : key;
  return __int_as_float(bits ^ ((~bits >> 31) | 0x80000000)) + 0.0f;
}

/// Every lane of the warp must call it, and every lane gets the result.
__device__ inline unsigned warp_max_key(unsigned key) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0u, key);
#else
  for (int bit = 16; bit > 0; bit /= 2) key = max(key, __shfl_xor_sync(~0u, key, bit));
  return key;
#endif
}

}  // namespace rooftune
