#include "tuner/store/recording.h"

#include "tuner/store/document.h"
#include "tuner/store/gzip.h"
#include "tuner/store/members.h"
#include "tuner/store/profile_json.h"
#include "tuner/store/recording_foreign.h"
#include "tuner/store/records_json.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

constexpr std::string_view recording_format = "rooftune-recording";
constexpr double milliseconds_per_second = 1e3;

const char* invalidity(Outcome outcome) {
  switch (outcome) {
    case Outcome::correct: return "correct";
    case Outcome::compile_failed: return "compile";
    case Outcome::timed_out: return "timeout";
    case Outcome::wrong_answer:
    case Outcome::out_of_bounds: return "correctness";
    case Outcome::launch_failed:
    case Outcome::faulted: break;
  }
  return "runtime";
}

/// T4's timestamp and overheads are optional, and a trial has none of them.
Json t4_result(const Trial& trial, std::size_t sweep) {
  Json runtimes = Json::array();
  Json measurements = Json::array();
  if (trial.timing) {
    const double milliseconds = trial.timing->seconds * milliseconds_per_second;
    runtimes.push_back(milliseconds);
    measurements.push_back({{"name", "time"}, {"value", milliseconds}, {"unit", "ms"}});
  }
  Json rest = trial;
  rest.erase("configuration");
  rest["sweep"] = sweep;
  return {{"configuration", trial.configuration},
          {"times", {{"compilation_time", trial.compile_seconds * milliseconds_per_second}, {"runtimes", runtimes}}},
          {"invalidity", invalidity(trial.outcome)},
          {"correctness", trial.outcome == Outcome::correct ? 1 : 0},
          {"measurements", measurements},
          {"objectives", Json::array({"time"})},
          {"rooftune", rest}};
}

/// Takes `result` apart.
void add_trial(Json& result, std::vector<Sweep>& sweeps) {
  Json rest = std::move(result.at("rooftune"));
  rest["configuration"] = std::move(result.at("configuration"));
  const auto sweep = value_at<std::size_t>(rest, "sweep");
  if (sweep >= sweeps.size()) throw InputError("the metadata has no sweep {}", sweep);
  check_trial(sweeps[sweep].trials.emplace_back(rest.get<Trial>()));
}

Sweep parse_sweep(const Json& node, const Path& path) {
  Sweep sweep{.subject = value_at<Subject>(node, "subject"),
              .finalists = value_at<std::vector<Trial>>(node, "finalists")};
  check_name(sweep.subject.kernel);
  check_name(sweep.subject.problem);
  sweep.subject.spec = spec_in_memory(sweep.subject.spec, path);
  for (const Trial& finalist : sweep.finalists) check_trial(finalist);
  return sweep;
}

Recording parse_recording(std::string text, const Path& path) {
  SplitDocument document = split_document(std::move(text));
  Json& head = document.head;
  if (!head.contains("results") && !head.contains("cache")) {
    throw InputError(R"(not a T4 file or a cache of Kernel Tuner's, since it has neither "results" nor "cache")");
  }
  if (const char* key = head.contains("results") ? "results" : "cache";
      !head[key].is_structured() || !head[key].empty()) {
    throw InputError("{}: expected trials, each a JSON object", key);
  }
  const Json& metadata = head["metadata"];
  if (!metadata.contains("sweeps") && (!metadata.contains("format") || metadata["format"] != recording_format)) {
    return foreign_recording(std::move(document), path);
  }
  check_stamp(metadata, recording_format);
  Recording recording{.profile = value_at<Profile>(metadata, "profile")};
  for (const Json& sweep : metadata.at("sweeps")) recording.sweeps.push_back(parse_sweep(sweep, path));
  std::vector<Json>& results = document.entries;
  for (std::size_t index = 0; index < results.size(); ++index) {
    within(formatted("results[{}]", index), [&] { add_trial(results[index], recording.sweeps); });
  }
  return recording;
}

}  // namespace

std::string recording_bytes(const Recording& recording, const Path& path) {
  Json sweeps = Json::array();
  Json results = Json::array();
  for (const Sweep& sweep : recording.sweeps) {
    for (const Trial& trial : sweep.trials) results.push_back(t4_result(trial, sweeps.size()));
    Subject subject = sweep.subject;
    subject.spec = spec_in_file(subject.spec, path);
    sweeps.push_back({{"subject", subject}, {"finalists", sweep.finalists}});
  }
  Json metadata = format_stamp(recording_format);
  metadata.update({{"timeunit", "milliseconds"}, {"profile", recording.profile}, {"sweeps", sweeps}});
  const std::string text =
      indented_json({{"schema_version", "1.0.0"}, {"metadata", metadata}, {"results", std::move(results)}});
  return path.extension() == ".gz" ? gzip(text) : text;
}

void write_recording(const Path& path, const Recording& recording) {
  write_file(path, recording_bytes(recording, path));
}

Recording read_recording(const Path& path) {
  std::string bytes = read_input(path, limits::recording_bytes);
  return within(path.string(), [&] {
    return parse_recording(is_gzip(bytes) ? gunzip(bytes, limits::recording_bytes) : std::move(bytes), path);
  });
}

}  // namespace rooftune
