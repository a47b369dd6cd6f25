// Who gets to the final, and who wins it.
#pragma once

#include "tuner/tuning/brief.h"

namespace rooftune {

struct Contest {
  const Subject* subject = nullptr;
  Bound bound;
  std::optional<Assignment> stored_winner;
};

/// A correct trial may win, unless it has no reference to vouch for it and is faster than the floor.
bool may_win(std::optional<double> seconds, const Subject& subject, const Bound& bound);

/// The stored winner, the default, the few fastest, the fastest in the default's layout, and each card's; no two
/// with the same machine code.
std::vector<Trial> choose_finalists(const Space& space, const Briefs& trials, const Contest& contest);

/// A result with its winner, ties and baseline. `baseline` is the default as the sweep timed it.
Result select_winner(const std::vector<Trial>& finalists, const std::optional<Trial>& baseline, const Contest& contest);

}  // namespace rooftune
