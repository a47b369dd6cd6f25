// The names that the exported header gives to launches.
#include <algorithm>
#include <utility>

#include "tuner/spec/spec_reader.h"

namespace rooftune::reader {
namespace {

/// The most combinations of knob values to try before assuming that two launches can run together.
constexpr std::size_t max_combinations = 4096;

std::string function_name(const TextTemplate& kernel) {
  std::string name = kernel.without_placeholders();
  name = name.substr(0, name.find('<'));
  name.erase(name.find_last_not_of("_ ") + 1);
  name.erase(0, name.find_first_not_of("_ ", name.rfind(':') + 1));
  return is_usable_name(name) ? name : "launch";
}

/// Every problem with every combination of the knobs among `names`; nothing if there are too many.
std::optional<std::vector<Assignment>> all_scopes(const std::set<std::string>& names, const Spec& spec) {
  std::vector<Assignment> scopes;
  scopes.reserve(spec.problems.size());
  for (const Problem& problem : spec.problems) scopes.push_back(problem.fields);
  for (const Knob& knob : spec.knobs) {
    if (!names.contains(knob.name)) continue;
    if (scopes.size() * knob.values.size() > max_combinations) return std::nullopt;
    for (const Assignment& scope : std::exchange(scopes, {})) {
      for (const Scalar& value : knob.values) scopes.emplace_back(scope)[knob.name] = value;
    }
  }
  return scopes;
}

bool can_run_together(const LaunchSpec& first, const LaunchSpec& second, const Spec& spec) {
  if (!first.when || !second.when) return true;
  std::set<std::string> names = first.when->names();
  names.merge(second.when->names());
  const auto scopes = all_scopes(names, spec);
  try {
    const auto both_run = [&](const Assignment& scope) {
      return first.when->holds(scope) && second.when->holds(scope);
    };
    return !scopes || std::ranges::any_of(*scopes, both_run);
  } catch (const InputError&) {
    return true;  // A condition needs a device, or has no value in a combination that `where` may rule out.
  }
}

/// Where both have conditions, make_plan checks that those exclude each other.
void check_given_names(const std::vector<LaunchSpec*>& launches, const Spec& spec) {
  for (auto later = launches.begin(); later != launches.end(); ++later) {
    const LaunchSpec& launch = **later;
    const auto clashes = [&](const LaunchSpec* other) {
      return other->name == launch.name && (!other->when || !launch.when);
    };
    const auto earlier = std::find_if(launches.begin(), later, clashes);
    if (launch.name.empty() || earlier == later) continue;
    throw InputError(
        R"({}: {}.name: {} is called "{}" too (rename one, or give each a "when" that excludes the other))", spec.label,
        launch.field, (*earlier)->field, launch.name);
  }
}

}  // namespace

void name_launches(Spec& spec) {
  std::vector<LaunchSpec*> launches;
  launches.reserve(spec.setup.size() + spec.launches.size());
  for (LaunchSpec& launch : spec.setup) launches.push_back(&launch);
  for (LaunchSpec& launch : spec.launches) launches.push_back(&launch);
  check_given_names(launches, spec);
  for (LaunchSpec* launch : launches) {
    if (!launch->name.empty()) continue;
    const std::string function = function_name(launch->kernel);
    std::string name = function;
    const auto clashes = [&](const LaunchSpec* other) {
      return other->name == name && can_run_together(*other, *launch, spec);
    };
    for (int number = 2; std::ranges::any_of(launches, clashes); ++number) name = formatted("{}_{}", function, number);
    launch->name = name;
  }
}

}  // namespace rooftune::reader
