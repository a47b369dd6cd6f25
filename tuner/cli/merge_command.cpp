#include <algorithm>

#include "tuner/cli/commands.h"
#include "tuner/output/phrases.h"
#include "tuner/store/merge.h"
#include "tuner/tuning/staleness.h"

namespace rooftune {
namespace {

bool is_spec_of(const Path& file, const std::string& kernel, Catalog& catalog) {
  try {
    return catalog.load(file).spec.name == kernel;
  } catch (const InputError&) {
    return false;
  }
}

bool is_current(const Entry& entry, Catalog& catalog, Compilers& compilers) {
  try {
    const std::vector<Entry> judged = judge_staleness({entry}, catalog, compilers);
    return !judged.empty() && judged.front().stale_reason.empty();
  } catch (const EnvironmentError&) {
    return false;  // Its sources have changed, and there is no compiler to tell whether that matters.
  }
}

/// The stores agree on the winner, and only timed it apart.
bool is_mere_repeat(const Conflict& conflict) { return conflict.differences.front() == Difference::measurement; }

Json conflict_json(const Conflict& conflict) {
  const auto version = [](const Version& one) { return Json{{"file", one.file.string()}, {"summary", one.summary}}; };
  return {{"device", conflict.device},           {"what", conflict.what},
          {"differences", conflict.differences}, {"kept", version(conflict.kept)},
          {"other", version(conflict.other)},    {"rule", conflict.rule}};
}

Json merge_json(const MergeReport& report) {
  Json document{{"devices", report.devices},       {"results", report.results}, {"trials", report.trials},
                {"recordings", report.recordings}, {"written", Json::array()},  {"conflicts", Json::array()},
                {"superseded", Json::array()}};
  for (const Path& file : report.written) document["written"].push_back(file.string());
  for (const Conflict& conflict : report.conflicts) {
    document[is_mere_repeat(conflict) ? "superseded" : "conflicts"].push_back(conflict_json(conflict));
  }
  return document;
}

std::string conflict_text(const Conflict& conflict) {
  std::vector<std::string> differences(conflict.differences.size());
  std::ranges::transform(conflict.differences, differences.begin(), name_of<Difference>);
  const auto version = [](const Version& one) {
    return formatted("{} ({})", one.summary, one_line(one.file.string()));
  };
  return formatted("{}: {}: {}: another {}\n  kept:  {}\n  other: {}\n  rule:  {}\n",
                   is_mere_repeat(conflict) ? "superseded" : "conflict", one_line(conflict.device), conflict.what,
                   join(differences, ", "), version(conflict.kept), version(conflict.other), conflict.rule);
}

std::string merge_text(const MergeReport& report, const Path& store) {
  std::string text;
  for (const Conflict& conflict : report.conflicts) text += conflict_text(conflict);
  const auto conflicts = std::ranges::count_if(report.conflicts, std::not_fn(is_mere_repeat));
  return text + formatted("{} has {}, {}, {} and {}: {} changed, {}\n", one_line(store.string()),
                          counted(report.devices, "device"), counted(report.results, "result"),
                          counted(report.trials, "trial"), counted(report.recordings, "recording"),
                          counted(report.written.size(), "file"), counted(conflicts, "conflict"));
}

}  // namespace

ExitCode merge_command(const Arguments& arguments) {
  Catalog catalog;
  Compilers compilers(arguments.options.workers);
  const MergeJudge judge{
      .is_spec_of = [&](const Path& file, const std::string& kernel) { return is_spec_of(file, kernel, catalog); },
      .is_current =
          [&](const Profile& profile, const Result& result) {
            return is_current({.profile = profile, .result = result}, catalog, compilers);
          }};
  const Path& store = arguments.options.store;
  const MergeReport report = merge_stores({arguments.stores.begin(), arguments.stores.end()}, store, judge);
  emit(arguments, arguments.json ? indented_json(merge_json(report)) : merge_text(report, store));
  return ExitCode::done;
}

}  // namespace rooftune
