// Who gets to the final, and who wins it.
#pragma once

#include <array>
#include <set>

#include "tuner/tuning/brief.h"

namespace rooftune {

struct Contest {
  const Subject* subject = nullptr;
  Bound bound;
  std::optional<Assignment> stored_winner;
};

/// A correct trial may win, unless it has no reference to vouch for it and is faster than the floor.
bool may_win(std::optional<double> seconds, const Subject& subject, const Bound& bound);

/// The stored winner, the default, the few fastest, and the fastest in the default's layout; no two with the same
/// machine code.
std::vector<Trial> choose_finalists(const Space& space, const Briefs& trials, const Contest& contest);

/// Follows a search's times, to tell which trials could become finalists.
class Leaders {
 public:
  void note(const Trial& trial);
  [[nodiscard]] bool would_admit(const Trial& trial) const;

 private:
  std::array<std::set<double>, 2> seconds_;  ///< the fastest few in the default's layout, and in others
};

/// A result with its winner, ties and baseline. `baseline` is the default as the sweep timed it.
Result select_winner(const std::vector<Trial>& finalists, const std::optional<Trial>& baseline, const Contest& contest);

}  // namespace rooftune
