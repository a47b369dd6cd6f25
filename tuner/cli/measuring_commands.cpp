// The commands that use a GPU.
#include <algorithm>

#include "tuner/cli/commands.h"
#include "tuner/output/diagnosis.h"
#include "tuner/store/profile_json.h"
#include "tuner/support/log.h"
#include "tuner/tuning/campaign.h"

namespace rooftune {
namespace {

/// The stored trials of the same problem, whose counts show how little arithmetic it needs. A run can do without them.
std::vector<Trial> stored_peers(const Run& run, const Path& store) {
  std::optional<Result> stored;
  try {
    if (const auto shelf = find_shelf(store, run.profile.device, Origin::measured))
      stored = stored_result(*shelf, run.subject);
  } catch (const InputError& error) {
    log_warning(error.what());
  }
  if (!stored || stored->subject.spec_digest != run.subject.spec_digest) return {};
  if (stored->subject.fields != run.subject.fields) return {};
  if (stored->winner) stored->samples.push_back(*stored->winner);
  if (stored->baseline) stored->samples.push_back(*stored->baseline);
  return std::move(stored->samples);
}

}  // namespace

ExitCode tune_command(const Arguments& arguments) {
  const TuneOptions& options = arguments.options;
  std::vector<Entry> entries = arguments.replay.empty() ? tune(options) : replay(arguments.replay, options);
  for (Entry& entry : entries) credit_counted_work(entry);
  emit(arguments, arguments.json ? indented_json(report_json(entries)) : summary_text(entries));
  const bool all_won = std::ranges::all_of(entries, [](const Entry& entry) { return entry.result.winner.has_value(); });
  return meets_min_efficiency(arguments, entries) && all_won ? ExitCode::done : ExitCode::failed;
}

ExitCode run_command(const Arguments& arguments) {
  const Run run = run_configuration(arguments.options, arguments.settings);
  if (!run.compiler_log.empty()) log_note(run.compiler_log);
  for (const std::string& warning : run.trial.warnings) log_warning(warning);
  Entry entry{.profile = run.profile,
              .result = {.subject = run.subject,
                         .winner = run.trial,
                         .bound = run.bound,
                         .samples = stored_peers(run, arguments.options.store)},
              .command_options = command_options(arguments.options.cards.devices, arguments.options.store)};
  credit_counted_work(entry);
  emit(arguments, arguments.json ? indented_json(trial_json(entry, run.trial)) : trial_text(entry, run.trial));
  return meets_min_efficiency(arguments, {entry}) && run.trial.timing ? ExitCode::done : ExitCode::failed;
}

ExitCode calibrate_command(const Arguments& arguments) {
  const Shelf shelf = calibrate(arguments.options);
  emit(arguments, arguments.json ? indented_json(shelf.profile) : profile_text(shelf.profile));
  return ExitCode::done;
}

}  // namespace rooftune
