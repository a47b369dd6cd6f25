// Trials as a search leaves them.
#pragma once

#include "tuner/tuning/brief.h"

namespace rooftune::testing {

struct Swept {
  Space space;
  Briefs trials;
};

/// Their configurations are the space, and the first is the default.
inline Swept swept(const std::vector<Trial>& trials) {
  std::vector<Assignment> configurations(trials.size());
  std::ranges::transform(trials, configurations.begin(), &Trial::configuration);
  Swept sweep{.space = Space(configurations, configurations.at(0))};
  for (const Trial& trial : trials) sweep.trials.push_back(brief_of(trial, sweep.space));
  return sweep;
}

}  // namespace rooftune::testing
