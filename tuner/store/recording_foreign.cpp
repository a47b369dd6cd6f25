#include "tuner/store/recording_foreign.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "tuner/store/members.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

constexpr double millisecond = 1e-3;
/// Early versions of Kernel Tuner mark a failure with this time.
constexpr double failure_time = 1e20;

/// Null if there is none.
const Json& member(const Json& node, const char* key) {
  static const Json absent;
  const auto found = node.find(key);
  return found == node.end() ? absent : *found;
}

std::string text_in(const Json& node) { return node.is_string() ? node.get<std::string>() : ""; }

/// KTT writes numbers as strings. Anything but a number if the node is neither.
Json as_number(const Json& node) {
  if (!node.is_string()) return node.is_number() ? node : Json();
  const auto& text = node.get_ref<const std::string&>();
  return text.find_first_of("[{") == std::string::npos ? Json::parse(text, nullptr, false) : Json();
}

double number_in(const Json& node) {
  const Json number = as_number(node);
  return number.is_number() ? number.get<double>() : 0;
}

double seconds_per(const std::string& unit, double otherwise) {
  static const std::map<std::string, double> units{
      {"s", 1},     {"seconds", 1},         {"ms", 1e-3}, {"milliseconds", 1e-3}, {"miliseconds", 1e-3},
      {"us", 1e-6}, {"microseconds", 1e-6}, {"ns", 1e-9}, {"nanoseconds", 1e-9}};
  if (unit.empty()) return otherwise;
  const auto found = units.find(lower_case(unit));
  if (found != units.end()) return found->second;
  throw InputError("unknown unit of time \"{}\"{}", one_line(unit), suggestion(unit, names_in(units)));
}

/// Kernel Tuner allows lists.
Scalar knob_value(const Json& node) {
  if (node.is_structured() || node.is_null()) return node.dump();
  const Json number = as_number(node);
  return (number.is_number() ? number : node).get<Scalar>();
}

void set_time(Trial& trial, double time, double unit_seconds) {
  const double seconds = time * unit_seconds;
  if (seconds > 0 && time < failure_time) {
    trial.timing = Timing{.seconds = seconds, .low_seconds = seconds, .high_seconds = seconds};
  } else {
    trial.outcome = Outcome::launch_failed;
    trial.detail = "the recording has no time for it";
  }
}

/// The measurement called "time", or else the median of the samples.
void read_t4_time(const Json& result, double unit_seconds, Trial& trial) {
  for (const Json& measurement : member(result, "measurements")) {
    if (lower_case(text_in(member(measurement, "name"))) != "time") continue;
    set_time(trial, number_in(member(measurement, "value")),
             seconds_per(text_in(member(measurement, "unit")), unit_seconds));
    return;
  }
  std::vector<double> samples;
  for (const Json& sample : member(member(result, "times"), "runtimes")) samples.push_back(number_in(sample));
  set_time(trial, samples.empty() ? 0 : median(samples), unit_seconds);
}

/// Nothing for a configuration that breaks the conditions, and so is not in the space.
std::optional<Trial> t4_trial(const Json& result, double unit_seconds) {
  static const std::map<std::string, Outcome> outcomes{{"correct", Outcome::correct},
                                                       {"compile", Outcome::compile_failed},
                                                       {"runtime", Outcome::launch_failed},
                                                       {"timeout", Outcome::timed_out},
                                                       {"correctness", Outcome::wrong_answer}};
  const auto invalidity = value_at<std::string>(result, "invalidity");
  if (invalidity == "constraints") return std::nullopt;
  if (!outcomes.contains(invalidity)) {
    throw InputError("unknown invalidity \"{}\"{}", one_line(invalidity), suggestion(invalidity, names_in(outcomes)));
  }
  const Json& configuration = member(result, "configuration");
  if (!configuration.is_object()) throw InputError("\"configuration\" is missing, or not an object");
  Trial trial{.outcome = outcomes.at(invalidity)};
  for (const auto& [knob, value] : configuration.items()) trial.configuration[knob] = knob_value(value);
  const Json& times = member(result, "times");
  trial.compile_seconds =
      unit_seconds * number_in(member(times, times.contains("compilation") ? "compilation" : "compilation_time"));
  if (trial.outcome == Outcome::correct) {
    read_t4_time(result, unit_seconds, trial);
  } else {
    trial.detail = formatted("recorded as \"{}\"", invalidity);
  }
  return trial;
}

std::optional<Trial> cached_trial(const Json& entry, const std::vector<std::string>& knobs) {
  const std::string failure = text_in(member(entry, entry.contains("__error__") ? "__error__" : "time"));
  if (failure == "InvalidConfig") return std::nullopt;
  Trial trial{.compile_seconds = millisecond * number_in(member(entry, "compile_time"))};
  for (const std::string& knob : knobs) {
    if (!entry.contains(knob)) throw InputError("\"{}\" is missing", one_line(knob));
    trial.configuration[knob] = knob_value(entry[knob]);
  }
  if (failure.empty() || as_number(failure).is_number()) {
    set_time(trial, number_in(member(entry, "time")), millisecond);
  } else {
    trial.outcome = failure == "CompilationFailedConfig" ? Outcome::compile_failed : Outcome::launch_failed;
    trial.detail = formatted("recorded as \"{}\"", one_line(failure));
  }
  return trial;
}

/// A configuration that was tried twice keeps its first trial.
std::vector<Trial> read_trials(SplitDocument& document) {
  const Json& head = document.head;
  const bool is_t4 = head.contains("results");
  const auto knobs = is_t4 ? std::vector<std::string>() : value_at<std::vector<std::string>>(head, "tune_params_keys");
  const double unit_seconds = seconds_per(text_in(member(member(head, "metadata"), "timeunit")), millisecond);
  std::vector<Trial> trials;
  trials.reserve(document.entries.size());
  std::set<std::string> seen;
  for (std::size_t index = 0; index < document.entries.size(); ++index) {
    const Json entry = std::move(document.entries[index]);
    std::optional<Trial> trial = within(formatted("{}[{}]", is_t4 ? "results" : "cache", index), [&] {
      return is_t4 ? t4_trial(entry, unit_seconds) : cached_trial(entry, knobs);
    });
    if (!trial) continue;
    // The machine code is unknown, so each configuration counts as code of its own.
    trial->code_digest = digest({to_text(trial->configuration)});
    trial->fingerprint = trial->code_digest;
    if (seen.insert(trial->code_digest).second) trials.push_back(std::move(*trial));
  }
  return trials;
}

Assignment problem_fields(const Json& sizes) {
  Assignment fields;
  for (const Json& size : sizes) fields[formatted("problem_size_{}", fields.size())] = knob_value(size);
  return fields;
}

std::string first_of(const std::vector<std::string>& names) {
  const auto found = std::ranges::find_if(names, [](const std::string& name) { return !name.empty(); });
  return found == names.end() ? "unnamed" : *found;
}

}  // namespace

Recording foreign_recording(SplitDocument document, const Path& path) {
  const Json& head = document.head;
  const std::string stem = (path.extension() == ".gz" ? path.stem() : path).stem();
  Sweep sweep{.trials = read_trials(document)};
  std::string kernel = first_of({text_in(member(head, "kernel_name")), stem.substr(0, stem.find('.'))});
  std::ranges::replace_if(kernel, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  sweep.subject = {.kernel = is_identifier(kernel) ? kernel : "kernel_" + kernel,
                   .problem = "default",
                   .fields = problem_fields(member(head, "problem_size")),
                   .baseline = sweep.trials.empty() ? Assignment() : sweep.trials.front().configuration,
                   .cache = CacheMode::warm,
                   .valid_configurations = sweep.trials.size()};
  Recording recording;
  recording.profile.origin = Origin::replay;
  recording.profile.device.name = one_line(
      first_of({text_in(member(head, "device_name")), text_in(member(member(head, "metadata"), "device")), stem}));
  recording.sweeps.push_back(std::move(sweep));
  return recording;
}

}  // namespace rooftune
