#include "tuner/tuning/campaign.h"

#include <algorithm>

namespace rooftune {
namespace {

std::uint64_t trial_count(const Result& result) {
  std::uint64_t total = 0;
  for (const auto& [outcome, count] : result.outcomes) total += count;
  return total;
}

/// A run in which nothing compiled or launched says nothing against a stored winner. One that saw wrong results does.
bool is_worth_storing(const Result& result) {
  const auto occurred = [&](Outcome outcome) { return result.outcomes.contains(std::string(name_of(outcome))); };
  return result.winner ||
         std::ranges::any_of(std::array{Outcome::wrong_answer, Outcome::out_of_bounds, Outcome::faulted}, occurred);
}

/// A short run that only confirms the winner does not erase what a longer one found.
Result with_widest_findings(Result result, const std::optional<Result>& stored) {
  if (!stored || !stored->winner || !result.winner || trial_count(result) >= trial_count(*stored)) return result;
  if (stored->winner->fingerprint != result.winner->fingerprint) return result;
  if (stored->subject.spec_digest != result.subject.spec_digest) return result;
  result.outcomes = stored->outcomes;
  result.failures = stored->failures;
  result.knob_times = stored->knob_times;
  result.dead_knobs = stored->dead_knobs;
  return result;
}

}  // namespace

std::optional<Result> stored_result(const Shelf& shelf, const Subject& subject) {
  for (Result& stored : load_results(shelf, subject.kernel)) {
    if (stored.subject.problem == subject.problem && stored.subject.cache == subject.cache) return std::move(stored);
  }
  return std::nullopt;
}

void Campaign::tune(const Subject& subject, const Space& space, Evaluator& evaluator) {
  SearchOptions search = options_->search;
  if (search.budget_seconds) {
    const double seconds_left = std::max(0.0, *search.budget_seconds - stopwatch_.seconds());
    search.budget_seconds = seconds_left / static_cast<double>(problems_ - entries_.size());
  }
  const std::optional<Result> stored = stored_result(shelf_, subject);
  const auto stored_winner = stored && stored->winner ? std::optional(stored->winner->configuration) : std::nullopt;
  auto [sweep, result] = tune_problem(subject, space, shelf_.profile, evaluator, search, stored_winner);
  if (is_worth_storing(result)) save_result(shelf_, with_widest_findings(result, stored));
  entries_.push_back({.profile = shelf_.profile, .result = std::move(result)});
  if (!options_->recording.empty()) recording_.sweeps.push_back(std::move(sweep));
}

std::vector<Entry> Campaign::finish() {
  if (!options_->recording.empty()) write_recording(options_->recording, recording_);
  return std::move(entries_);
}

}  // namespace rooftune
