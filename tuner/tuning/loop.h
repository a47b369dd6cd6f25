// The tuning loop for one problem: search, confirm, select.
#pragma once

#include "tuner/output/progress.h"
#include "tuner/tuning/search.h"

namespace rooftune {

struct Tuned {
  Briefs trials;                 ///< the default's, then the others in the order that they were chosen
  std::vector<Trial> finalists;  ///< as they were confirmed
  Result result;
};

/// `options` are settled. The stored winner is confirmed with the finalists if it is still in the space, and keeps its
/// place in a tie.
Tuned tune_problem(const Subject& subject, const Space& space, const Profile& profile, Evaluator& evaluator,
                   const SearchOptions& options, const Knowledge& known, Progress& progress);

}  // namespace rooftune
