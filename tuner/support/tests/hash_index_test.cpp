#include "tuner/support/hash_index.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace rooftune {
namespace {

TEST(HashIndex, NumbersHashesAsAMapWouldEvenIfTheirLowHalvesAreEqual) {
  std::mt19937_64 random(1);
  HashIndex index;
  std::map<std::uint64_t, std::size_t> numbers;
  for (int count = 0; count < 3000; ++count) {
    const std::uint64_t hash = random() & 0x0000'0007'F000'00F1;
    ASSERT_EQ(index.contains(hash), numbers.contains(hash));
    const auto [entry, is_new] = numbers.try_emplace(hash, numbers.size());
    ASSERT_EQ(index.add(hash), std::pair(entry->second, is_new));
  }
  for (const auto& [hash, number] : numbers) EXPECT_EQ(index.find(hash), number);
}

}  // namespace
}  // namespace rooftune
