// The search: it keeps the evaluator busy with what a strategy proposes, and decides when to stop.
#pragma once

#include <functional>

#include "tuner/search/strategy.h"
#include "tuner/tuning/evaluator.h"
#include "tuner/tuning/selection.h"

namespace rooftune {

/// With neither limit, `guided` sweeps a small space whole, and otherwise stops by itself.
struct SearchOptions {
  StrategyKind strategy = StrategyKind::guided;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> max_trials;
  std::optional<double> budget_seconds;  ///< for the search; confirming comes on top
};

/// The options, with the spec's `own` limits if they have none, and with `exhaustive` in place of a guided search that
/// would try everything anyway.
SearchOptions settled(SearchOptions options, const Subject& subject, const Space& space, const Budget& own = {});

/// The most trials that a search with settled options will run, if that is known.
std::optional<std::uint64_t> planned_trials(const SearchOptions& options, const Subject& subject);

/// Whether the search will ask for every configuration, in the space's order.
bool sweeps_whole(const SearchOptions& options, const Subject& subject, const Space& space, const Budget& own = {});

/// What a search starts from, beside the evaluator's memory.
struct Knowledge {
  std::optional<Result> stored;  ///< for the same subject
  std::vector<Prior> priors;
};

struct Searched {
  Briefs trials;  ///< the default's, then the others in the order that they were chosen
  Stop stop = Stop::unknown;
};

/// Hears of each trial, in one of two ways.
struct TrialListener {
  std::function<void(const Finished&)> finished = [](const Finished&) {};
  std::function<void(const Brief&)> recalled = [](const Brief&) {};
};

Searched search(const Space& space, const Contest& contest, const SearchOptions& options, const Knowledge& known,
                Evaluator& evaluator, const TrialListener& listener);

}  // namespace rooftune
