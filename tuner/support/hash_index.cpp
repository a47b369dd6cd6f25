#include "tuner/support/hash_index.h"

#include <sys/mman.h>

#include <algorithm>
#include <memory>

namespace rooftune {
namespace {

/// With small pages, finding the page of a random slot takes longer than reading the slot.
void ask_for_huge_pages(void* start, std::size_t bytes) {
  constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
  if (std::align(huge_page_bytes, huge_page_bytes, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
}

}  // namespace

std::size_t HashIndex::slot_of(std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
    const auto [low_bits, number] = slots_[place];
    if (number == vacant || (low_bits == static_cast<std::uint32_t>(hash) && hashes_[number] == hash)) return place;
  }
}

void HashIndex::grow() {
  constexpr std::size_t fewest_slots = 16;
  const std::size_t mask = std::max(fewest_slots, 2 * slots_.size()) - 1;
  std::vector<Slot> grown;
  grown.reserve(mask + 1);
  ask_for_huge_pages(grown.data(), (mask + 1) * sizeof(Slot));
  grown.resize(mask + 1);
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
