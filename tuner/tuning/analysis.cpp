#include "tuner/tuning/analysis.h"

#include <algorithm>
#include <set>

#include "tuner/output/phrases.h"
#include "tuner/support/text.h"
#include "tuner/tuning/knob_analysis.h"
#include "tuner/tuning/selection.h"

namespace rooftune {
namespace {

constexpr std::uint64_t failures_kept = 3;
constexpr std::size_t warnings_kept = 20;

void add_outcomes(Result& result, const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    const std::uint64_t count = ++result.outcomes[std::string(name_of(trial.outcome))];
    if (trial.outcome != Outcome::correct && count <= failures_kept) result.failures.push_back(trial);
  }
}

void add_trials_warnings(Result& result, const std::vector<Trial>& trials) {
  std::set<std::string> warnings;
  for (const Trial& trial : trials) warnings.insert(trial.warnings.begin(), trial.warnings.end());
  if (result.winner) warnings.insert(result.winner->warnings.begin(), result.winner->warnings.end());
  result.warnings.assign(warnings.begin(), warnings.end());
  if (warnings.size() <= warnings_kept) return;
  result.warnings.resize(warnings_kept);
  result.warnings.push_back(formatted("The trials had {}.", counted(warnings.size() - warnings_kept, "more warning")));
}

void warn_of_dissent(Result& result, const std::vector<Trial>& trials) {
  constexpr std::size_t smallest_group = 3;
  constexpr std::size_t smallest_fraction = 4;
  std::map<std::string, std::vector<const Trial*>> groups;
  std::size_t answered = 0;
  for (const Trial& trial : trials) {
    // Other tools record no signature, so nothing is known to agree.
    if (trial.outcome == Outcome::wrong_answer && !trial.output_signature.empty())
      groups[trial.output_signature].push_back(&trial);
    if (trial.outcome == Outcome::wrong_answer || trial.timing) ++answered;
  }
  for (const auto& [signature, group] : groups) {
    if (group.size() < smallest_group || group.size() * smallest_fraction < answered) continue;
    result.warnings.push_back(
        formatted("{} of {} configurations agree with each other but not with the {}, which may be "
                  "the one that is wrong: {}.",
                  group.size(), answered, result.subject.has_reference ? "reference" : "default",
                  clipped(group.front()->detail)));
  }
}

void warn_of_impossible(Result& result, const std::vector<Trial>& trials) {
  const auto barred = std::ranges::count_if(
      trials, [&](const Trial& trial) { return trial.timing && !may_win(trial, result.subject, result.bound); });
  if (barred == 0) return;
  result.warnings.push_back(
      formatted("{} of {} configurations beat the floor of {} with no reference to verify them, so "
                "they cannot win: add a reference, or correct the spec's work.",
                barred, trials.size(), duration_text(result.bound.floor_seconds)));
}

void warn_of_shared_card(Result& result, const std::vector<Trial>& trials) {
  const auto shared = std::ranges::count_if(trials, &Trial::card_was_shared);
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

void analyze(Result& result, const std::vector<Trial>& trials) {
  add_outcomes(result, trials);
  add_knob_worths(result, trials);
  result.dead_knobs = dead_knobs(result.subject, trials);
  add_trials_warnings(result, trials);
  warn_of_dissent(result, trials);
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
