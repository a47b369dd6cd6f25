// What a report states outright: the winner, the default, the problem, the sweep and its failures.
#include <sstream>

#include "tuner/output/phrases.h"
#include "tuner/output/report_parts.h"
#include "tuner/output/warnings.h"
#include "tuner/store/recording.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

void append(Facts& facts, const Facts& more) { facts.insert(facts.end(), more.begin(), more.end()); }

/// Its time, and the knobs in which it is not the winner.
Phrase rival_phrase(Trial rival, const Result& result) {
  const Assignment winning = result.winner ? active_knobs(*result.winner) : Assignment{};
  std::erase_if(rival.configuration, [&](const auto& knob) {
    return winning.contains(knob.first) && winning.at(knob.first) == knob.second;
  });
  return plain(rival.timing ? duration_text(rival.timing->seconds) + " with " : "") + configuration_phrase(rival, {});
}

Facts default_facts(const Result& result) {
  if (!result.baseline) return {};
  if (default_won(result)) return {{"default", plain("it is the winner")}};
  const Trial& baseline = *result.baseline;
  std::string outcome = baseline.timing ? timing_text(*baseline.timing) : failure_text(baseline);
  if (const std::optional<double> gained = gain(result)) outcome += "; the winner gains " + ratio_text(*gained);
  if (baseline.clock_dropped) outcome += formatted("; {}", clock_drop_text);
  if (baseline.card_was_shared) outcome += formatted("; {}", shared_card_text);
  return {{"default", configuration_phrase(baseline, {})}, {"", plain(outcome)}};
}

Facts layout_facts(const Result& result) {
  if (!result.default_layout_winner) return {};
  return {{"layout", plain("the winner changes the layout of an input or output; the best that keeps it takes")},
          {"", rival_phrase(*result.default_layout_winner, result)}};
}

std::string trials_text(const Result& result) {
  const std::optional<std::uint64_t>& valid = result.subject.valid_configurations;
  return outcomes_text(result) + (valid ? ", of " + counted(*valid, "valid configuration") : "");
}

/// A log keeps its lines.
Note failure_note(const Entry& entry, const Trial& trial) {
  Note note{.heading = strong(std::string(name_of(trial.outcome))), .tone = Tone::poor};
  std::istringstream log(clipped(trial.detail));
  std::string line;
  if (std::getline(log, line)) note.heading = note.heading + plain(": ") + code(line);
  while (std::getline(log, line)) {
    if (!line.empty()) note.lines.push_back(code(line));
  }
  const Subject& subject = entry.result.subject;
  note.lines.push_back(is_foreign(subject) ? configuration_phrase(trial, {})
                                           : command(reproducer(subject, trial.configuration, entry.command_options)));
  return note;
}

}  // namespace

Phrase configuration_phrase(const Trial& trial, const Assignment& usual) {
  Phrase phrase;
  for (const auto& [knob, value] : active_knobs(trial)) {
    const auto other = usual.find(knob);
    const bool differs = other != usual.end() && other->second != value;
    if (!phrase.empty()) phrase.push_back({.text = " "});
    phrase = std::move(phrase) + code(knob + "=" + to_text(value), differs ? Tone::good : Tone::none);
  }
  return phrase.empty() ? plain(configuration_text({})) : phrase;
}

Tone tone_of(const Result& result) {
  const std::optional<Timing> timing = timing_of(result.winner);
  if (!timing) return Tone::poor;
  if (!has_roof(result)) return Tone::none;
  const Verdict judged = verdict(result.bound, timing->seconds);
  if (judged == Verdict::at_limit) return Tone::good;
  return judged == Verdict::headroom ? Tone::fair : Tone::poor;
}

Facts stale_facts(const Entry& entry) {
  if (entry.stale_reason.empty()) return {};
  return {{"STALE", strong(clipped(entry.stale_reason), Tone::poor)},
          {"renew", command(renewal_command(entry.result.subject, entry.command_options))}};
}

Facts timing_facts(const Subject& subject, const Trial& trial) {
  if (!trial.timing) return {};
  Facts facts{{"time", plain(timing_text(*trial.timing) + ", " + verification_text(subject))}};
  if (trial.clock_dropped) facts.push_back({"clock", strong(clock_drop_text, Tone::fair)});
  if (trial.card_was_shared) facts.push_back({"load", strong(shared_card_text, Tone::fair)});
  std::vector<std::string> sets;
  sets.reserve(trial.data_seconds.size());
  for (const auto& [data, seconds] : trial.data_seconds) sets.push_back(data + " " + duration_text(seconds));
  if (!sets.empty()) facts.push_back({"data sets", plain(join(sets, ", "))});
  return facts;
}

Facts resources_facts(const Resources& resources) {
  if (resources.registers == 0) return {};
  return {{"resources", plain(formatted("{} registers, {} bytes of shared memory, {} bytes of local memory a thread",
                                        resources.registers, resources.shared_bytes, resources.local_bytes))}};
}

Facts winner_facts(const Entry& entry) {
  const Result& result = entry.result;
  Facts facts;
  if (result.winner) {
    facts.push_back({"winner", configuration_phrase(*result.winner, result.subject.baseline)});
    append(facts, timing_facts(result.subject, *result.winner));
  }
  append(facts, default_facts(result));
  append(facts, layout_facts(result));
  for (const std::string& warning : warnings_of(entry))
    facts.push_back({"warning", strong(clipped(warning), Tone::fair)});
  return facts;
}

Facts problem_facts(const Study& study) {
  const Result& result = study.entry->result;
  const std::string fields = to_text(result.subject.fields);
  if (!has_roof(result)) return fields.empty() ? Facts{} : Facts{{"problem", plain(fields)}};
  const bool is_counted = !study.compared.empty() && study.compared.back().explanation.is_arithmetic_counted;
  return {
      {"bound", plain(formatted("floor {}, attainable {} (limiter: {}){}", duration_text(result.bound.floor_seconds),
                                duration_text(result.bound.attainable_seconds), name_of(result.bound.limiter),
                                is_counted ? ", with the arithmetic as counted" : ""))},
      {"problem", plain(formatted("{}{}{} L2", fields, fields.empty() ? "" : ", ", name_of(result.subject.cache)))}};
}

Facts sweep_facts(const Result& result) {
  const Subject& subject = result.subject;
  Facts facts = result.winner ? resources_facts(result.winner->resources) : Facts{};
  for (const Trial& tie : result.ties) {
    facts.push_back({"tie", rival_phrase(tie, result)});
  }
  if (!result.dead_knobs.empty()) {
    facts.push_back(
        {"dead knobs", plain(join(result.dead_knobs, ", ") + ": no value changes the machine code or the launch")});
  }
  facts.push_back({"trials", plain(trials_text(result))});
  if (result.stop != Stop::unknown) facts.push_back({"stopped", plain(stop_text(result.stop))});
  std::vector<std::string> compiler = subject.flags;
  if (!subject.compiler.empty()) compiler.insert(compiler.begin(), subject.compiler);
  if (!compiler.empty()) facts.push_back({"compiler", plain(join(compiler, " "))});
  return facts;
}

Block failures_block(const Entry& entry) {
  Notes notes;
  for (const Trial& trial : entry.result.failures) notes.push_back(failure_note(entry, trial));
  return {.label = "failed",
          .title = "Failed trials",
          .remark = formatted("The first of each kind, from {}.", outcomes_text(entry.result)),
          .body = std::move(notes)};
}

}  // namespace rooftune
