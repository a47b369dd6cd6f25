#include <algorithm>
#include <ranges>

#include "tuner/cli/stored_entries.h"
#include "tuner/output/phrases.h"
#include "tuner/store/recording.h"
#include "tuner/support/log.h"
#include "tuner/tuning/remeasure.h"

namespace rooftune {
namespace {

/// What `check` found, for people and for programs.
struct Findings {
  std::size_t stale_count = 0;  ///< those that no measurement vouches for
  bool has_other_fault = false;
  std::string text;
  Json document;
};

void note_other_compilers(const std::vector<Entry>& entries, Compilers& compilers) {
  std::set<std::string> used;
  for (const Entry& entry : entries) {
    if (!is_foreign(entry.result.subject)) used.insert(entry.result.subject.compiler);
  }
  for (const std::string& then : used) {
    try {
      const std::string now = compilers.version(then.starts_with("nvcc") ? CompilerKind::nvcc : CompilerKind::nvrtc);
      if (now != then)
        log_note(formatted("note: some winners were tuned with {}, and this is {}", one_line(then), now));
    } catch (const EnvironmentError&) {
      continue;  // Winners that nobody has edited can be checked without their compiler.
    }
  }
}

Findings check_staleness(const StoredResults& stored, const Arguments& arguments, Catalog& catalog) {
  const std::vector<Entry> missing = missing_entries(stored, catalog);
  const Json stale = stale_json(stored.entries);
  const Json missing_names = missing_json(stored, missing);
  const std::size_t current = stored.entries.size() - stale.size();
  Findings findings{.stale_count = stale.size(),
                    .has_other_fault = !missing_names.empty(),
                    .document = {{"current", current}, {"stale", stale}, {"missing", missing_names}}};
  for (const std::string& fault : complaints(stored, missing, arguments)) findings.text += fault + "\n";
  findings.text += formatted("{} current, {} stale{}\n", counted(current, "winner"), stale.size(),
                             missing_names.empty() ? "" : formatted(", {} missing", missing_names.size()));
  return findings;
}

bool is_default_layout_winner(const Remeasurement& record) {
  return record.winner != &record.entry->result.winner.value();
}

std::string measurement_line(const Remeasurement& record) {
  const Subject& subject = record.entry->result.subject;
  const auto& [change, reason, failed] = record.judgement.value();
  const double stored_seconds = record.winner->timing.value().seconds;
  std::string line = formatted("{}{}: {}", subject_text(subject),
                               is_default_layout_winner(record) ? " in the default's layout" : "", name_of(change));
  if (const auto seconds = typical_seconds(record.attempts); seconds && change != Change::wrong) {
    line += formatted(", {} for the stored {} ({:+.1f}%)", duration_text(*seconds), duration_text(stored_seconds),
                      100 * ((*seconds / stored_seconds) - 1));
  }
  if (!reason.empty()) line += ": " + reason;
  if (is_regression(change)) {
    const FailedRun run = failed.value_or(FailedRun{subject, active_knobs(*record.winner)});
    line += ". Look into it with: " + reproducer(run.subject, run.configuration, record.entry->command_options);
  }
  return one_line(line) + "\n";
}

Json measurement_json(const Remeasurement& record) {
  Json node = entry_json(*record.entry);
  node["default_layout"] = is_default_layout_winner(record);
  node["stale"] = !record.entry->stale_reason.empty();
  node["change"] = record.judgement.value().change;
  node["reason"] = record.judgement.value().reason;
  node["stored_seconds"] = record.winner->timing.value().seconds;
  node["seconds"] = typical_seconds(record.attempts);
  node["attempts"] = Json::array();
  for (const Trial& attempt : record.attempts) node["attempts"].push_back(typical_seconds({attempt}));
  return node;
}

void add_measurements(const Remeasured& remeasured, Findings& findings) {
  std::map<Change, std::size_t> counts;
  findings.document["measured"] = Json::array();
  for (const Remeasurement& record : remeasured.winners) {
    ++counts[record.judgement.value().change];
    findings.text += measurement_line(record);
    findings.document["measured"].push_back(measurement_json(record));
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [change, count] : counts) parts.push_back(formatted("{} {}", count, name_of(change)));
  findings.text += formatted("On the {}: {}\n", one_line(remeasured.device.name),
                             counts.empty() ? "no winner to measure (run `rooftune tune` on it)" : join(parts, ", "));
  findings.document["inconclusive"] = counts.contains(Change::inconclusive);
  findings.has_other_fault |= counts.empty() || std::ranges::any_of(std::views::keys(counts), is_regression);
}

void excuse_stale(const std::vector<Entry>& entries, const Remeasured& remeasured, Findings& findings) {
  const auto excused = static_cast<std::size_t>(std::ranges::count_if(
      entries, [&](const Entry& entry) { return !entry.stale_reason.empty() && vouches_for(remeasured, entry); }));
  if (excused == 0) return;
  findings.stale_count -= excused;
  findings.text += formatted("Measuring excuses {}, which should be renewed: until then the header gives the default\n",
                             counted(excused, "stale winner"));
}

}  // namespace

ExitCode check_command(const Arguments& arguments) {
  Catalog catalog;
  Compilers compilers(arguments.options.workers);
  const StoredResults stored = load(arguments, catalog, compilers);
  note_other_compilers(stored.entries, compilers);
  Findings findings = check_staleness(stored, arguments, catalog);
  if (arguments.measure) {
    const Remeasured remeasured = remeasure(stored.entries, arguments.options.cards, catalog, compilers);
    add_measurements(remeasured, findings);
    excuse_stale(stored.entries, remeasured, findings);
  }
  const bool passed =
      meets_min_efficiency(arguments, stored.entries) && findings.stale_count == 0 && !findings.has_other_fault;
  findings.document["passed"] = passed;
  emit(arguments, arguments.json ? indented_json(findings.document) : findings.text);
  return passed ? ExitCode::done : ExitCode::failed;
}

}  // namespace rooftune
