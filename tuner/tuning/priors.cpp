#include "tuner/tuning/priors.h"

#include <algorithm>

#include "tuner/support/errors.h"
#include "tuner/support/log.h"

namespace rooftune {
namespace {

constexpr std::size_t most_stored_priors = 12;

Precedent precedent_of(const Trial& trial) {
  return {trial.configuration, trial.timing ? std::optional(trial.timing->seconds) : std::nullopt};
}

std::set<std::string> timed_knobs(const Recording& recording) {
  std::set<std::string> knobs;
  for (const Sweep& sweep : recording.sweeps) {
    const auto timed = std::ranges::find_if(sweep.trials, [](const Trial& trial) { return trial.timing.has_value(); });
    if (timed == sweep.trials.end()) continue;
    for (const auto& [knob, value] : timed->configuration) knobs.insert(knob);
  }
  return knobs;
}

/// Other tools name kernels in their own way, so a recording without this kernel's name is taken whole.
void add_recorded(std::vector<Prior>& priors, const Recording& recording, const Subject& subject) {
  const auto is_same_kernel = [&](const Sweep& sweep) { return sweep.subject.kernel == subject.kernel; };
  const bool has_kernel = std::ranges::any_of(recording.sweeps, is_same_kernel);
  for (const Sweep& sweep : recording.sweeps) {
    if (!has_kernel || is_same_kernel(sweep)) priors.push_back(prior_of(sweep));
  }
}

/// A damaged file of another device is no reason not to tune this one.
std::vector<Result> readable_results(const Shelf& shelf, const std::string& kernel) {
  try {
    return load_results(shelf, kernel);
  } catch (const InputError& error) {
    log_warning(formatted("the search does without {}", error.what()));
    return {};
  }
}

/// Those for the same problem come first.
std::vector<Result> related_results(const Subject& subject, const Shelf& own) {
  const Path store = own.folder.parent_path();
  std::vector<Shelf> shelves = list_shelves(store);
  if (std::error_code missing; !std::filesystem::equivalent(store, installed_store(), missing))
    std::ranges::move(list_shelves(installed_store()), std::back_inserter(shelves));
  const auto is_same_problem = [&](const Result& result) { return result.subject.problem == subject.problem; };
  std::vector<Result> results;
  for (const Shelf& shelf : shelves) {
    const bool is_replayed =
        own.profile.origin == Origin::replay && same_model(shelf.profile.device, own.profile.device);
    for (Result& result : readable_results(shelf, subject.kernel)) {
      const bool is_the_answer = is_replayed && is_same_problem(result) && result.subject.cache == subject.cache;
      if (result.winner && !is_the_answer) results.push_back(std::move(result));
    }
  }
  std::ranges::stable_partition(results, is_same_problem);
  if (results.size() > most_stored_priors) results.resize(most_stored_priors);
  return results;
}

}  // namespace

std::vector<Recording> read_priors(const std::vector<Path>& files, const std::set<std::string>& knobs) {
  std::vector<Recording> recordings;
  for (const Path& file : files) {
    const std::set<std::string> timed = timed_knobs(recordings.emplace_back(read_recording(file)));
    if (std::ranges::any_of(timed, [&](const std::string& knob) { return knobs.contains(knob); })) continue;
    if (timed.empty()) throw InputError("--prior: {}: has no timed configuration to learn from", file.string());
    throw InputError(
        "--prior: {}: shares no knob with what is being tuned (it has {}; give a recording of this kernel)",
        file.string(), one_line(join({timed.begin(), timed.end()}, ", ")));
  }
  return recordings;
}

Prior prior_of(const Sweep& sweep) {
  Prior prior(sweep.trials.size());
  std::ranges::transform(sweep.trials, prior.begin(), precedent_of);
  return prior;
}

Prior prior_of(const Result& result) {
  Prior prior;
  for (const auto* trial : {&result.winner, &result.baseline, &result.default_layout_winner}) {
    if (*trial) prior.push_back(precedent_of(**trial));
  }
  for (const auto* trials : {&result.ties, &result.samples, &result.failures})
    std::ranges::transform(*trials, std::back_inserter(prior), precedent_of);
  for (const auto& [knob, times] : result.knob_times) {
    for (const auto& [value, seconds] : times) prior.push_back({.values = {{knob, value}}, .seconds = seconds});
  }
  return prior;
}

std::vector<Prior> priors_for(const Subject& subject, const Shelf& shelf, std::span<const Recording> recordings) {
  std::vector<Prior> priors;
  for (const Recording& recording : recordings) add_recorded(priors, recording, subject);
  for (const Result& result : related_results(subject, shelf)) priors.push_back(prior_of(result));
  return priors;
}

}  // namespace rooftune
