#include <algorithm>

#include "tuner/output/phrases.h"
#include "tuner/support/log.h"
#include "tuner/tuning/campaign.h"
#include "tuner/tuning/catalog.h"
#include "tuner/tuning/priors.h"
#include "tuner/tuning/replay_evaluator.h"

namespace rooftune {
namespace {

using Matches = bool (*)(const Subject&, const std::string& name);

bool is_kernel(const Subject& subject, const std::string& name) {
  std::error_code missing;
  return name == subject.kernel || std::filesystem::equivalent(name, subject.spec, missing);
}

bool is_problem(const Subject& subject, const std::string& name) {
  return name == subject.problem || name == problem_option(subject);
}

/// Keeps the sweeps that one of the names selects, or all if there are none.
void narrow(std::vector<Sweep>& sweeps, const std::vector<std::string>& names, Matches matches, const Path& file) {
  for (const std::string& name : names) {
    if (std::ranges::any_of(sweeps, [&](const Sweep& sweep) { return matches(sweep.subject, name); })) continue;
    std::vector<std::string> recorded(sweeps.size());
    std::ranges::transform(sweeps, recorded.begin(), [](const Sweep& sweep) { return subject_text(sweep.subject); });
    throw InputError("{}: has no trials of \"{}\" (it has: {})", file.string(), name, join(recorded, ", "));
  }
  std::erase_if(sweeps, [&](const Sweep& sweep) {
    return !names.empty() &&
           std::ranges::none_of(names, [&](const auto& name) { return matches(sweep.subject, name); });
  });
}

/// Puts another tool's sweep in a spec's terms: its name, its default, and only the configurations of its space.
/// A knob that has one value throughout may be missing on either side.
void fit_to_spec(Sweep& sweep, const Spec& spec, const Device& device, const Path& file) {
  const Space space(Task{.spec = &spec, .problem = spec.problems.front(), .device = device});
  const Assignment first = sweep.trials.front().configuration;
  std::vector<Trial> fitting;
  for (Trial& trial : sweep.trials) {
    std::erase_if(trial.configuration, [&](const auto& knob) {
      const auto same = first.find(knob.first);
      return find_named(spec.knobs, knob.first) == nullptr && same != first.end() && same->second == knob.second;
    });
    const std::optional<Point> point = trial.configuration.empty() ? std::nullopt : space.find(trial.configuration);
    if (point) fitting.emplace_back(std::move(trial)).configuration = space.configuration(*point);
  }
  if (fitting.empty()) {
    throw InputError("{}: none of its configurations, such as {}, is in the space of {} (whose knobs are {})",
                     file.string(), to_text(first), spec.label, join(names_in(spec.knobs), ", "));
  }
  sweep.trials = std::move(fitting);
  sweep.subject.kernel = spec.name;
  sweep.subject.valid_configurations = sweep.trials.size();
  const Assignment baseline = space.configuration(space.baseline());
  const bool has_baseline = std::ranges::count(sweep.trials, baseline, &Trial::configuration) > 0;
  sweep.subject.baseline = has_baseline ? baseline : sweep.trials.front().configuration;
}

/// Another tool's recording does not say which spec it is of, so a spec that is named is taken to be that.
bool names_its_spec(const Sweep& sweep, const std::vector<std::string>& kernels) {
  return is_foreign(sweep.subject) && kernels.size() == 1 && kernels.front() != sweep.subject.kernel;
}

}  // namespace

std::vector<Entry> replay(const Path& file, const TuneOptions& options) {
  std::error_code missing;
  if (std::filesystem::equivalent(file, options.recording, missing)) {
    throw InputError("--t4: {} is the recording that is being replayed (name another file)", file.string());
  }
  if (!options.recording.empty()) check_writable(options.recording);
  Recording recording = read_recording(file);
  std::erase_if(recording.sweeps, [](const Sweep& sweep) { return sweep.trials.empty(); });
  if (recording.sweeps.empty()) throw InputError("{}: has no trials", file.string());
  Budget budget;
  if (names_its_spec(recording.sweeps.front(), options.kernels)) {
    Catalog catalog(Catalog::Need::space_only);
    const Spec& spec = catalog.load(options.kernels.front()).spec;
    fit_to_spec(recording.sweeps.front(), spec, recording.profile.device, file);
    budget = spec.budget;
  } else {
    narrow(recording.sweeps, options.kernels, is_kernel, file);
  }
  narrow(recording.sweeps, options.problems, is_problem, file);

  std::set<std::string> knobs;
  for (const Sweep& sweep : recording.sweeps) {
    for (const auto& [knob, value] : sweep.trials.front().configuration) knobs.insert(knob);
  }
  const std::vector<Recording> priors = read_priors(options.priors, knobs);

  recording.profile.origin = Origin::replay;
  log_note(formatted("replaying {}: nothing is measured", file.string()));
  const Shelf shelf = save_profile(options.store, recording.profile);
  Campaign campaign(shelf, options, recording.sweeps.size(), priors);
  Pacer pacer(options.workers, options.pace);
  for (const Sweep& sweep : recording.sweeps) {
    std::vector<Assignment> configurations(sweep.trials.size());
    std::ranges::transform(sweep.trials, configurations.begin(), &Trial::configuration);
    Journal journal(shelf, sweep.subject.kernel, sweep.subject.problem);
    ReplayEvaluator evaluator(sweep, journal, pacer);
    const Assignment& baseline = is_foreign(sweep.subject) ? sweep.subject.baseline : configurations.front();
    campaign.tune(sweep.subject, Space(configurations, baseline), evaluator, budget);
  }
  return campaign.finish();
}

}  // namespace rooftune
