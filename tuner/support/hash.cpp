#include "tuner/support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <vector>

#include "tuner/support/text.h"

namespace rooftune {

std::string digest(std::initializer_list<std::string_view> parts) {
  std::vector<XXH128_canonical_t> hashes;
  for (const std::string_view part : parts) {
    XXH128_canonicalFromHash(&hashes.emplace_back(), XXH3_128bits(part.data(), part.size()));
  }
  const XXH128_hash_t hash = XXH3_128bits(hashes.data(), hashes.size() * sizeof(XXH128_canonical_t));
  return formatted("{:016x}{:016x}", hash.high64, hash.low64);
}

std::uint64_t hash_of(std::string_view text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::uint64_t hash_of(std::span<const std::uint32_t> numbers, std::uint64_t seed) {
  return XXH3_64bits_withSeed(numbers.data(), numbers.size_bytes(), seed);
}

}  // namespace rooftune
