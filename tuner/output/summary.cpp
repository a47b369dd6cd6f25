// What ends a tune.
#include <algorithm>
#include <map>
#include <sstream>

#include "tuner/output/diagnosis.h"
#include "tuner/output/phrases.h"
#include "tuner/output/table.h"
#include "tuner/output/warnings.h"
#include "tuner/store/recording.h"

namespace rooftune {
namespace {

using Entries = std::vector<const Entry*>;

std::string label(const Entry& entry) {
  return subject_text(entry.result.subject) + (entry.stale_reason.empty() ? "" : " STALE");
}

Row figures(const Entry& entry) {
  const Result& result = entry.result;
  const std::string limiter(has_roof(result) ? name_of(result.bound.limiter) : "-");
  const std::optional<Timing> timing = timing_of(result.winner);
  if (!timing) return {label(entry), "-", "-", "-", "-", limiter};
  const std::optional<double> gained = gain(result);
  return {label(entry),
          duration_text(timing->seconds),
          interval_text(*timing),
          gained ? ratio_text(*gained) : "-",
          has_roof(result) ? share_text(efficiency(result.bound, timing->seconds)) : "-",
          limiter};
}

bool fits_page(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.size() > page_columns) return false;
  }
  return true;
}

/// The winners are the last column if they fit there, and otherwise a list below.
std::string winners_table(const Entries& entries) {
  std::vector<Row> narrow{{"problem", "time", "interval", "gain", "roof", "limiter"}};
  std::vector<Row> wide = narrow;
  wide.front().emplace_back("winner");
  std::string list;
  for (const Entry* entry : entries) {
    const std::optional<Trial>& winner = entry->result.winner;
    const std::string configuration = winner ? configuration_text(active_knobs(*winner)) : "none";
    narrow.push_back(figures(*entry));
    wide.emplace_back(narrow.back()).push_back(configuration);
    list += paragraph_text("  " + label(*entry) + ": ", configuration);
  }
  const std::string text = table_text(wide, "  ");
  return fits_page(text) ? text : table_text(narrow, "  ") + "Winners\n" + list;
}

std::vector<std::string> notes(const Entry& entry) {
  const Result& result = entry.result;
  std::vector<std::string> found;
  if (!result.winner || !result.winner->timing) {
    if (!result.outcomes.empty())
      found.push_back(formatted("no configuration was correct ({})", outcomes_text(result)));
  } else {
    const double seconds = result.winner->timing->seconds;
    if (verdict(result.bound, seconds) == Verdict::impossible) {
      found.push_back(verdict_text(result.subject, result.bound, seconds));
    }
    if (!result.subject.has_reference && !is_foreign(result.subject)) {
      found.emplace_back("agrees with the default; the spec has no reference");
    }
    if (!result.ties.empty()) found.push_back("a tie with " + counted(result.ties.size(), "other configuration"));
    if (result.winner->clock_dropped) found.emplace_back(clock_drop_text);
    if (result.winner->card_was_shared) found.emplace_back(shared_card_text);
    std::ranges::move(counting_gaps(*result.winner), std::back_inserter(found));
    if (!result.failures.empty()) found.push_back(outcomes_text(result));
  }
  if (!result.dead_knobs.empty()) found.push_back("dead knobs, which change nothing: " + join(result.dead_knobs, ", "));
  std::ranges::move(warnings_of(entry), std::back_inserter(found));
  return found;
}

std::string searches_text(const Entries& entries) {
  std::vector<Row> rows;
  for (const Entry* entry : entries) {
    const Result& result = entry->result;
    if (result.stop == Stop::unknown) continue;
    const std::optional<std::uint64_t>& valid = result.subject.valid_configurations;
    const std::string trials = valid ? formatted("{} of {}", trial_count(result), counted(*valid, "configuration"))
                                     : counted(trial_count(result), "trial");
    rows.push_back({subject_text(result.subject), "after " + trials, stop_text(result.stop)});
  }
  return rows.empty() ? "" : "Stopped\n" + wrapped_table_text(rows, "  ");
}

/// The table has the evidence that a winner is at the limit.
std::string top_finding_text(const Explanation& explanation) {
  if (explanation.findings.empty()) return no_finding_text(explanation);
  const Finding& finding = explanation.findings.front();
  if (finding.kind == FindingKind::at_limit) return finding.title + ". " + finding.remedy;
  return formatted("{}{}{}. {} {}", finding.title, finding.place.empty() ? "" : " at " + finding.place,
                   finding.saving_seconds > 0 ? " (" + saving_text(finding) + ")" : "", finding.evidence,
                   finding.remedy);
}

/// Problems with the same finding share it.
std::string findings_text(const Entries& entries) {
  std::vector<std::string> findings;
  std::map<std::string, std::vector<std::string>> problems;
  for (const Entry* entry : entries) {
    const Trial* trial = leading_trial(entry->result);
    const Explanation explanation = trial == nullptr ? Explanation{} : explain_trial(*entry, *trial);
    const std::string finding = top_finding_text(explanation);
    if (finding.empty()) continue;
    if (!problems.contains(finding)) findings.push_back(finding);
    problems[finding].push_back(subject_text(entry->result.subject));
  }
  std::string text = findings.empty() ? "" : "Top findings (`rooftune report` has them all)\n";
  for (const std::string& finding : findings) {
    text += paragraph_text("  ", join(problems.at(finding), ", ")) + paragraph_text("    ", finding);
  }
  return text;
}

std::string notes_text(const Entries& entries) {
  std::string text;
  for (const Entry* entry : entries) {
    const std::string lead = "  " + subject_text(entry->result.subject) + ": ";
    if (!entry->stale_reason.empty()) {
      text += paragraph_text(lead, "STALE: " + entry->stale_reason);
      text += lead + "renew with " + one_line(renewal_command(entry->result.subject, entry->command_options)) + "\n";
    }
    for (const std::string& note : notes(*entry)) text += paragraph_text(lead, note);
  }
  return text.empty() ? "" : "Notes\n" + text;
}

}  // namespace

std::string summary_text(const std::vector<Entry>& entries) {
  std::map<std::string, Entries> by_device;
  for (const Entry& entry : entries) by_device[device_text(entry.profile.device, origin_of(entry))].push_back(&entry);
  std::vector<std::string> parts;
  parts.reserve(by_device.size());
  for (const auto& [device, group] : by_device) {
    parts.push_back(device + "\n" + winners_table(group) + searches_text(group) + notes_text(group) +
                    findings_text(group));
  }
  return join(parts, "\n");
}

}  // namespace rooftune
