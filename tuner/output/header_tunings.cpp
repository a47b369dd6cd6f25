#include "tuner/output/header_tunings.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "tuner/output/cpp_text.h"
#include "tuner/spec/field_roles.h"
#include "tuner/spec/space.h"
#include "tuner/store/store.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

/// The name of the device, made longer only where another entry would have the same.
std::string device_name(const Entry& entry, const std::vector<Entry>& entries) {
  const Device& device = entry.profile.device;
  bool has_namesake = false;
  bool has_measurements = false;
  for (const Entry& other : entries) {
    if (same_model(other.profile.device, device)) {
      has_measurements = has_measurements || origin_of(other) == Origin::measured;
    } else {
      has_namesake = has_namesake || slug(other.profile.device.name) == slug(device.name);
    }
  }
  std::string name = has_namesake ? long_slug(device) : slug(device.name);
  if (has_measurements && origin_of(entry) != Origin::measured) name += formatted("_{}", name_of(origin_of(entry)));
  std::ranges::replace(name, '-', '_');
  return cpp_name(is_identifier(name) ? name : "gpu_" + name, {"dispatch", "is_valid"});
}

std::string problem_name(const Subject& subject) {
  return cpp_name(subject.problem + (subject.cache == CacheMode::warm ? "_warm" : ""),
                  {"Config", "Problem", "device", "facts", "gpu", "is_tuned", "is_warm", "label", "problem", "seconds",
                   "serves_other_sizes", "tuned_on"});
}

/// The problem as the spec has it now. One that was tuned through overrides keeps those fields that still exist.
Problem current_problem(const Spec& spec, const Subject& subject) {
  if (const Problem* listed = find_named(spec.problems, subject.problem)) return *listed;
  Problem problem = spec.problems.front();
  problem.name = subject.problem;
  for (auto& [field, value] : problem.fields) {
    if (subject.fields.contains(field)) value = subject.fields.at(field);
  }
  return problem;
}

/// A trial that is older than a knob had the knob's default.
bool is_trial_of(const Trial& trial, const Assignment& configuration, const Spec& spec) {
  Assignment tried = knob_defaults(spec);
  for (auto& [knob, value] : tried) {
    if (trial.configuration.contains(knob)) value = trial.configuration.at(knob);
  }
  return tried == configuration;
}

/// A stale result counts too: only a new tune shows that an edit repaired the configuration.
std::optional<Outcome> known_failure(const Tuning& tuning, const Assignment& configuration) {
  const Result& result = tuning.entry->result;
  std::vector<Trial> trials = result.failures;
  if (result.baseline) trials.push_back(*result.baseline);
  for (const Trial& trial : trials) {
    if (trial.outcome != Outcome::correct && is_trial_of(trial, configuration, *tuning.task.spec)) return trial.outcome;
  }
  return std::nullopt;
}

bool failed_at_other_sizes(const Tuning& tuning, const Assignment& configuration) {
  const std::optional<Trial>& winner = tuning.entry->result.winner;
  return winner && !winner->serves_other_sizes && is_trial_of(*winner, configuration, *tuning.task.spec);
}

Assignment fixed_values(const Spec& spec, const Problem& problem) {
  Assignment values;
  for (const std::string& field : fixed_fields(spec)) values[field] = problem.fields.at(field);
  return values;
}

/// Whether `test` holds for a tuning that runs the same code as `problem`.
template <class Test>
bool any_relative(const std::vector<Tuning>& tunings, const Problem& problem, const Test& test) {
  return std::ranges::any_of(tunings, [&](const Tuning& tuning) {
    const Spec& spec = *tuning.task.spec;
    return test(tuning) && fixed_values(spec, tuning.task.problem) == fixed_values(spec, problem);
  });
}

Tuning choose_tuning(const ExportedKernel& kernel, const Entry& entry) {
  const Result& result = entry.result;
  Tuning tuning{.entry = &entry,
                .task = {kernel.spec, current_problem(*kernel.spec, result.subject), entry.profile.device},
                .device_name = device_name(entry, kernel.entries),
                .problem_name = problem_name(result.subject)};
  const Space space(tuning.task);
  std::optional<Point> point;
  if (!entry.stale_reason.empty()) {
    tuning.default_reason = "the winner is stale: " + entry.stale_reason;
  } else if (!result.winner) {
    tuning.default_reason = "there is no winner";
  } else if (result.subject.fields != tuning.task.problem.fields) {
    tuning.default_reason = "the winner is for other fields: " + to_text(result.subject.fields);
  } else if (point = space.find(result.winner->configuration); point) {
    tuning.timing = result.winner->timing;
    tuning.serves_other_sizes = result.winner->serves_other_sizes;
  } else {
    tuning.default_reason = "the spec no longer allows the winner";
  }
  tuning.configuration = space.configuration(point.value_or(space.baseline()));
  if (!point) tuning.default_failure = known_failure(tuning, tuning.configuration);
  return tuning;
}

/// One for each device that has any valid configuration, or each knob's default if no device is known.
std::vector<Assignment> baselines(const Spec& spec, const Problem& problem,
                                  const std::map<std::string, Device>& devices) {
  std::vector<Assignment> configurations;
  for (const auto& [name, device] : devices) {
    try {
      const Space space(Task{&spec, problem, device});
      configurations.push_back(space.configuration(space.baseline()));
    } catch (const InputError&) {
      continue;  // A problem need not be possible on every device.
    }
  }
  if (configurations.empty()) configurations.push_back(knob_defaults(spec));
  return configurations;
}

}  // namespace

Assignment knob_defaults(const Spec& spec) {
  Assignment defaults;
  for (const Knob& knob : spec.knobs) defaults[knob.name] = knob.values.at(knob.default_index);
  return defaults;
}

std::vector<Tuning> choose_tunings(const ExportedKernel& kernel) {
  std::vector<Tuning> tunings;
  std::vector<std::string> names;
  for (const Entry& entry : kernel.entries) {
    const Tuning& tuning = tunings.emplace_back(choose_tuning(kernel, entry));
    names.push_back(qualified_name(tuning));
  }
  check_distinct(names, kernel.spec->label + ": two results");
  for (Tuning& tuning : tunings) {
    const auto saw_it_fail = [&](const Tuning& other) {
      return known_failure(other, tuning.configuration).has_value();
    };
    if (any_relative(tunings, tuning.task.problem, saw_it_fail)) tuning.serves_other_sizes = false;
  }
  std::ranges::sort(tunings, {},
                    [](const Tuning& tuning) { return std::tie(tuning.device_name, tuning.problem_name); });
  return tunings;
}

std::vector<Fallback> choose_fallbacks(const Spec& spec, const std::vector<Tuning>& tunings) {
  std::vector<Problem> problems = spec.problems;
  std::map<std::string, Device> devices;
  for (const Tuning& tuning : tunings) {
    devices[tuning.device_name] = tuning.task.device;
    if (find_named(problems, tuning.task.problem.name) == nullptr) problems.push_back(tuning.task.problem);
  }
  std::set<std::pair<Assignment, Assignment>> seen;
  std::vector<Fallback> fallbacks;
  for (const Problem& problem : problems) {
    for (const Assignment& configuration : baselines(spec, problem, devices)) {
      const auto saw_it_fail = [&](const Tuning& tuning) {
        return known_failure(tuning, configuration) || failed_at_other_sizes(tuning, configuration);
      };
      const bool is_new = seen.emplace(fixed_values(spec, problem), configuration).second;
      if (is_new && !any_relative(tunings, problem, saw_it_fail)) fallbacks.push_back({problem, configuration});
    }
  }
  return fallbacks;
}

}  // namespace rooftune
