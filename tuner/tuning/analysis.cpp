#include "tuner/tuning/analysis.h"

#include <algorithm>
#include <set>

#include "tuner/output/phrases.h"
#include "tuner/support/text.h"
#include "tuner/tuning/knob_analysis.h"
#include "tuner/tuning/selection.h"

namespace rooftune {
namespace {

constexpr std::size_t failures_kept = 3;
constexpr std::size_t warnings_kept = 20;

void add_outcomes(Result& result, const Space& space, const Briefs& trials) {
  std::map<Outcome, std::vector<const Brief*>> by_outcome;
  for (const Brief& trial : trials) by_outcome[trial.outcome].push_back(&trial);
  const InSpaceOrder order(space);
  std::vector<const Brief*> failures;
  for (auto& [outcome, group] : by_outcome) {
    result.outcomes[std::string(name_of(outcome))] = group.size();
    if (outcome == Outcome::correct) continue;
    const auto kept_end = group.begin() + static_cast<std::ptrdiff_t>(std::min(failures_kept, group.size()));
    std::ranges::partial_sort(group, kept_end, std::cref(order));
    failures.insert(failures.end(), group.begin(), kept_end);
  }
  result.failures = first_trials(failures, failures.size(), order);
}

void add_trials_warnings(Result& result, const Briefs& trials) {
  std::set<std::string> warnings;
  std::set<std::uint64_t> seen{0};
  for (const Brief& trial : trials) {
    if (!seen.insert(trial.warnings).second) continue;
    for (std::string& warning : trial.whole().warnings) warnings.insert(std::move(warning));
  }
  if (result.winner) warnings.insert(result.winner->warnings.begin(), result.winner->warnings.end());
  result.warnings.assign(warnings.begin(), warnings.end());
  if (warnings.size() <= warnings_kept) return;
  result.warnings.resize(warnings_kept);
  result.warnings.push_back(formatted("The trials had {}.", counted(warnings.size() - warnings_kept, "more warning")));
}

void warn_of_dissent(Result& result, const Space& space, const Briefs& trials) {
  constexpr std::size_t smallest_group = 3;
  constexpr std::size_t smallest_fraction = 4;
  std::map<std::uint64_t, std::vector<const Brief*>> groups;
  std::size_t answered = 0;
  for (const Brief& trial : trials) {
    // Other tools record no signature, so nothing is known to agree.
    if (trial.outcome == Outcome::wrong_answer && trial.output_signature != 0)
      groups[trial.output_signature].push_back(&trial);
    if (trial.outcome == Outcome::wrong_answer || trial.seconds) ++answered;
  }
  for (const auto& [signature, group] : groups) {
    if (group.size() < smallest_group || group.size() * smallest_fraction < answered) continue;
    result.warnings.push_back(
        formatted("{} of {} configurations agree with each other but not with the {}, which may be "
                  "the one that is wrong: {}.",
                  group.size(), answered, result.subject.has_reference ? "reference" : "default",
                  clipped(first_trials(group, 1, InSpaceOrder(space)).front().detail)));
  }
}

void warn_of_impossible(Result& result, const Briefs& trials) {
  const auto barred = std::ranges::count_if(trials, [&](const Brief& trial) {
    return trial.seconds && !may_win(trial.seconds, result.subject, result.bound);
  });
  if (barred == 0) return;
  result.warnings.push_back(
      formatted("{} of {} configurations beat the floor of {} with no reference to verify them, so "
                "they cannot win: add a reference, or correct the spec's work.",
                barred, trials.size(), duration_text(result.bound.floor_seconds)));
}

void warn_of_shared_card(Result& result, const Briefs& trials) {
  const auto shared = std::ranges::count_if(trials, &Brief::card_was_shared);
  if (shared == 0) return;
  result.warnings.push_back(
      formatted("{} of {} configurations were timed while another program used the GPU, so one of them could be "
                "faster than it seemed. Time them again with `tune --retry`.",
                shared, trials.size()));
}

template <class Visit>
void for_each_trial(Result& result, Visit visit) {
  if (result.winner) visit(*result.winner);
  if (result.baseline) visit(*result.baseline);
  if (result.default_layout_winner) visit(*result.default_layout_winner);
  std::ranges::for_each(result.samples, visit);
  std::ranges::for_each(result.ties, visit);
  std::ranges::for_each(result.failures, visit);
}

}  // namespace

void analyze(Result& result, const Space& space, const Briefs& trials) {
  add_outcomes(result, space, trials);
  add_knob_worths(result, space, trials);
  result.dead_knobs = dead_knobs(result.subject, space, trials);
  add_trials_warnings(result, trials);
  warn_of_dissent(result, space, trials);
  warn_of_impossible(result, trials);
  warn_of_shared_card(result, trials);
  for_each_trial(result, [](Trial& trial) {
    trial.warnings.clear();
    trial.detail = clipped(trial.detail);
    // It depends on the binary cache, and would make equal results differ.
    trial.compile_seconds = 0;
  });
}

}  // namespace rooftune
