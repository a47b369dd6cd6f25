// `check --measure`: the stored winners of a GPU, verified and timed again with today's sources.
#pragma once

#include "tuner/output/report.h"
#include "tuner/tuning/cards.h"
#include "tuner/tuning/catalog.h"
#include "tuner/tuning/compilers.h"
#include "tuner/tuning/regression.h"

namespace rooftune {

struct Remeasurement {
  const Entry* entry = nullptr;
  const Trial* winner = nullptr;  ///< the entry's winner, or its winner in the default's layout
  std::vector<Trial> attempts;
  std::optional<Judgement> judgement;  ///< always there once it is returned
};

struct Remeasured {
  Device device;
  std::vector<Remeasurement> winners;  ///< they point into the entries
};

/// Takes the entries, stale or not, that were measured on the model of the GPU that `device` names. Stores nothing.
Remeasured remeasure(const std::vector<Entry>& entries, const CardChoice& choice, Catalog& catalog,
                     Compilers& compilers);

/// Whether today's code was seen to be right and no slower on the problem of `entry`, which may be another device's.
bool vouches_for(const Remeasured& remeasured, const Entry& entry);

}  // namespace rooftune
