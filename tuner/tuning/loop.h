// The tuning loop for one problem: search, confirm, select.
#pragma once

#include "tuner/search/strategy.h"
#include "tuner/tuning/evaluator.h"

namespace rooftune {

struct SearchOptions {
  StrategyKind strategy = StrategyKind::exhaustive;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> max_trials;
  std::optional<double> budget_seconds;  ///< for the search; confirming comes on top
};

struct Tuned {
  Sweep sweep;
  Result result;
};

/// `stored_winner` is confirmed with the finalists if it is still in the space, and keeps its place in a tie.
Tuned tune_problem(const Subject& subject, const Space& space, const Profile& profile, Evaluator& evaluator,
                   const SearchOptions& options, const std::optional<Assignment>& stored_winner);

}  // namespace rooftune
