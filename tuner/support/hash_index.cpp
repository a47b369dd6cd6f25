#include "tuner/support/hash_index.h"

#include <algorithm>

namespace rooftune {

std::size_t HashIndex::slot_of(std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot] != vacant && hashes_[slots_[slot]] != hash) slot = (slot + 1) & mask;
  return slot;
}

void HashIndex::grow() {
  constexpr std::size_t fewest_slots = 16;
  slots_.assign(std::max(fewest_slots, 2 * slots_.size()), vacant);
  for (std::uint32_t number = 0; number < hashes_.size(); ++number) slots_[slot_of(hashes_[number])] = number;
}

std::pair<std::size_t, bool> HashIndex::add(std::uint64_t hash) {
  if (2 * hashes_.size() == slots_.size()) grow();
  std::uint32_t& number = slots_[slot_of(hash)];
  if (number != vacant) return {number, false};
  number = static_cast<std::uint32_t>(hashes_.size());
  hashes_.push_back(hash);
  return {number, true};
}

std::optional<std::size_t> HashIndex::find(std::uint64_t hash) const {
  if (slots_.empty()) return std::nullopt;
  const std::uint32_t number = slots_[slot_of(hash)];
  return number == vacant ? std::nullopt : std::optional<std::size_t>(number);
}

}  // namespace rooftune
