// Which of the cards that the sites see a command is to use.
#pragma once

#include "tuner/protocol/messages.h"

namespace rooftune {

struct CardChoice {
  std::string devices;  ///< as `--device` takes them
  bool allows_mps = false;
};

/// Where a card is reached: an index of a site, and the ordinal that it has there.
struct Slot {
  std::size_t site = 0;
  int ordinal = 0;
  friend bool operator==(const Slot&, const Slot&) = default;
};

/// Whether the choice is `all` or a list.
bool names_several(const CardChoice& choice);

/// The chosen cards, grouped by model. `seen` has the cards of each site, this process's first. An empty choice is the
/// first card of a single site, and all those of several.
std::vector<std::vector<Slot>> choose_cards(const std::vector<std::vector<Card>>& seen, const CardChoice& choice);

}  // namespace rooftune
