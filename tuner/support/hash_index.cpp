#include "tuner/support/hash_index.h"

#include <algorithm>

namespace rooftune {

std::size_t HashIndex::slot_of(std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
    const auto [low_bits, number] = slots_[place];
    if (number == vacant || (low_bits == static_cast<std::uint32_t>(hash) && hashes_[number] == hash)) return place;
  }
}

void HashIndex::grow() {
  constexpr std::size_t fewest_slots = 16;
  std::vector<Slot> grown(std::max(fewest_slots, 2 * slots_.size()));
  const std::size_t mask = grown.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.number == vacant) continue;
    std::size_t place = slot.low_bits & mask;
    while (grown[place].number != vacant) place = (place + 1) & mask;
    grown[place] = slot;
  }
  slots_ = std::move(grown);
}

std::pair<std::size_t, bool> HashIndex::add(std::uint64_t hash) {
  if (2 * hashes_.size() == slots_.size()) grow();
  Slot& slot = slots_[slot_of(hash)];
  if (slot.number != vacant) return {slot.number, false};
  slot = {.low_bits = static_cast<std::uint32_t>(hash), .number = static_cast<std::uint32_t>(hashes_.size())};
  hashes_.push_back(hash);
  return {slot.number, true};
}

std::optional<std::size_t> HashIndex::find(std::uint64_t hash) const {
  if (slots_.empty()) return std::nullopt;
  const std::uint32_t number = slots_[slot_of(hash)].number;
  return number == vacant ? std::nullopt : std::optional<std::size_t>(number);
}

}  // namespace rooftune
