// Counter-based random numbers: a value depends on its seed and index alone, never on the launch.
#pragma once

namespace rooftune {

__device__ inline unsigned long long random_bits(unsigned long long seed, unsigned long long index) {
  unsigned long long bits = (index + 1) * 0x9E3779B97F4A7C15ULL + seed * 0xD1B54A32D192ED03ULL;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31);
}

/// Uniform in [0, 1).
__device__ inline double random_unit(unsigned long long seed, unsigned long long index) {
  return static_cast<double>(random_bits(seed, index) >> 11) * 0x1p-53;
}

}  // namespace rooftune
