// A set of 64-bit hashes in two flat arrays, for millions of things that a node-based container would be too slow for.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace rooftune {

/// Numbers the hashes from 0, in the order that they are added. A hash stands for its thing: among a million things,
/// the chance that any two are confused is 1 in 37 million.
class HashIndex {
 public:
  /// The hash's number, and whether it is new.
  std::pair<std::size_t, bool> add(std::uint64_t hash);

  [[nodiscard]] std::optional<std::size_t> find(std::uint64_t hash) const;
  [[nodiscard]] bool contains(std::uint64_t hash) const { return find(hash).has_value(); }
  [[nodiscard]] std::size_t size() const { return hashes_.size(); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  /// With half of the hash beside the number, a search seldom leaves one cache line.
  struct Slot {
    std::uint32_t low_bits = 0;
    std::uint32_t number = vacant;
  };

  /// The slot that has the hash's number, or the vacant one that it would take.
  [[nodiscard]] std::size_t slot_of(std::uint64_t hash) const;
  void grow();

  std::vector<std::uint64_t> hashes_;  ///< by number
  std::vector<Slot> slots_;            ///< a power of two, at most half of them taken
};

}  // namespace rooftune
