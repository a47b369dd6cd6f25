#include "tuner/tuning/cards.h"

#include <algorithm>
#include <sstream>

#include "tuner/store/store.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

using Seen = std::vector<std::vector<Card>>;

constexpr std::string_view every_card = "all";

const Card& card_in(const Seen& seen, const Slot& slot) { return seen[slot.site][slot.ordinal]; }

/// An ordinal, or the first card of the one model that has `word` in its name.
std::optional<int> ordinal_named(const std::vector<Card>& cards, const std::string& word) {
  std::map<std::string, int> models;
  for (int ordinal = 0; ordinal < std::ssize(cards); ++ordinal) {
    const std::string name = lower_case(cards[ordinal].device.name);
    if (word == std::to_string(ordinal) || name == lower_case(word)) return ordinal;
    if (name.find(lower_case(word)) != std::string::npos) models.emplace(name, ordinal);
  }
  // "1" is an ordinal even though it is a part of "H100".
  const bool is_ordinal = word.size() <= 2 && word.find_first_not_of("0123456789") == std::string::npos;
  return models.size() == 1 && !is_ordinal ? std::optional(models.begin()->second) : std::nullopt;
}

std::string card_listing(const Seen& seen) {
  std::vector<std::string> listing;
  for (const std::vector<Card>& cards : seen) {
    for (int ordinal = 0; const Card& card : cards) {
      std::string item = formatted("{} ({})", ordinal++, card.device.name);
      if (std::ranges::count(listing, item) == 0) listing.push_back(std::move(item));
    }
  }
  return join(listing, ", ");
}

/// What one word of the choice names, on every site.
std::vector<Slot> slots_named(const Seen& seen, const std::string& word) {
  std::vector<Slot> slots;
  for (std::size_t site = 0; site < seen.size(); ++site) {
    const std::optional<int> named = ordinal_named(seen[site], word);
    for (int ordinal = 0; ordinal < std::ssize(seen[site]); ++ordinal) {
      if (word == every_card || ordinal == named) slots.push_back({.site = site, .ordinal = ordinal});
    }
  }
  if (slots.empty())
    throw InputError("--device: \"{}\" does not name one GPU (there are: {})", word, card_listing(seen));
  return slots;
}

/// Leaves each card to one of the sites that see it: that with the fewest so far, and the searching one only if it
/// must.
void add_once_each(std::vector<Slot>& chosen, std::vector<Slot> slots, const Seen& seen) {
  while (!slots.empty()) {
    const std::string& uuid = card_in(seen, slots.front()).uuid;
    const auto same_card =
        std::ranges::stable_partition(slots, [&](const Slot& slot) { return card_in(seen, slot).uuid != uuid; });
    chosen.push_back(std::ranges::min(same_card, {}, [&](const Slot& slot) {
      return std::pair(slot.site == 0, std::ranges::count(chosen, slot.site, &Slot::site));
    }));
    slots.erase(same_card.begin(), same_card.end());
  }
}

void refuse_mps(const Card& card) {
  if (!card.is_under_mps) return;
  throw EnvironmentError(
      "the {} is under MPS, where other clients disturb the times, and a kernel that faults can end theirs (use a GPU "
      "without MPS, or pass --allow-mps)",
      card.device.name);
}

}  // namespace

bool names_several(const CardChoice& choice) {
  return choice.devices == every_card || choice.devices.find(',') != std::string::npos;
}

std::vector<std::vector<Slot>> choose_cards(const Seen& seen, const CardChoice& choice) {
  const std::string by_default(seen.size() > 1 ? every_card : "0");
  std::vector<Slot> chosen;
  std::istringstream words(choice.devices.empty() ? by_default : choice.devices);
  for (std::string word; std::getline(words >> std::ws, word, ',');)
    add_once_each(chosen, slots_named(seen, word), seen);
  if (chosen.empty()) throw InputError("--device: name a GPU (there are: {})", card_listing(seen));

  std::vector<std::vector<Slot>> models;
  for (const Slot& slot : chosen) {
    if (!choice.allows_mps) refuse_mps(card_in(seen, slot));
    const auto same = std::ranges::find_if(models, [&](const std::vector<Slot>& model) {
      return same_model(card_in(seen, model.front()).device, card_in(seen, slot).device);
    });
    (same == models.end() ? models.emplace_back() : *same).push_back(slot);
  }
  return models;
}

}  // namespace rooftune
