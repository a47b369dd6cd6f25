// The commands that read stored results.
#include <algorithm>

#include "tuner/cli/commands.h"
#include "tuner/output/findings.h"
#include "tuner/output/header.h"
#include "tuner/support/log.h"
#include "tuner/tuning/stored.h"

namespace rooftune {
namespace {

StoredResults load(const Arguments& arguments, Catalog& catalog, Compilers& compilers) {
  const TuneOptions& options = arguments.options;
  StoredResults stored =
      load_stored({.store = options.store, .kernels = options.kernels, .device = options.device}, catalog, compilers);
  if (stored.entries.empty() && stored.untuned.empty()) {
    throw InputError("{}: has no results (run `rooftune tune`, or name another --store)", options.store.string());
  }
  return stored;
}

std::vector<Entry> load_tuned(const Arguments& arguments, Catalog& catalog) {
  Compilers compilers(arguments.options.workers);
  StoredResults stored = load(arguments, catalog, compilers);
  if (!stored.untuned.empty()) {
    throw InputError("{}: has no results for {} (run `rooftune tune` first)", arguments.options.store.string(),
                     join(stored.untuned, ", "));
  }
  return std::move(stored.entries);
}

std::string entry_text(const Entry& entry) {
  return formatted("{} on {}", subject_text(entry.result.subject),
                   device_text(entry.profile.device, entry.result.origin));
}

std::string stale_text(const Entry& entry) {
  return one_line(formatted("{} is stale: {}. Renew it with: {}", entry_text(entry), entry.stale_reason,
                            renewal_command(entry.result.subject)));
}

const Spec& spec_of(const Entry& entry, Catalog& catalog) {
  try {
    return catalog.load(entry.result.subject.spec).spec;
  } catch (const InputError&) {
    throw InputError("{}", entry.stale_reason);  // It has the same cause, and the remedy.
  }
}

Json stale_json(const std::vector<Entry>& entries) {
  Json stale = Json::array();
  for (const Entry& entry : entries) {
    if (entry.stale_reason.empty()) continue;
    const Subject& subject = entry.result.subject;
    stale.push_back({{"device", entry.profile.device.name},
                     {"kernel", subject.kernel},
                     {"problem", subject.problem},
                     {"cache", subject.cache},
                     {"reason", entry.stale_reason},
                     {"renew", renewal_command(subject)}});
  }
  return stale;
}

}  // namespace

ExitCode report_command(const Arguments& arguments) {
  Catalog catalog;
  const std::vector<Entry> entries = load_tuned(arguments, catalog);
  emit(arguments, arguments.json ? indented_json(report_json(entries)) : report_text(entries));
  return meets_min_efficiency(arguments, entries) ? ExitCode::done : ExitCode::failed;
}

ExitCode export_command(const Arguments& arguments) {
  Catalog catalog;
  const std::vector<Entry> entries = load_tuned(arguments, catalog);
  std::vector<ExportedKernel> kernels;
  for (const Entry& entry : entries) {
    const Spec& spec = spec_of(entry, catalog);
    if (kernels.empty() || kernels.back().spec != &spec) kernels.push_back({.spec = &spec});
    kernels.back().entries.push_back(entry);
    if (!entry.stale_reason.empty()) log_warning(stale_text(entry) + " (until then the header leaves it out)");
  }
  const std::string header = header_text(kernels);
  if (!arguments.json || !arguments.output.empty()) emit(arguments, header);
  if (arguments.json) emit({}, indented_json({{"header", header}, {"stale", stale_json(entries)}}));
  return ExitCode::done;
}

ExitCode check_command(const Arguments& arguments) {
  Catalog catalog;
  Compilers compilers(arguments.options.workers);
  const StoredResults stored = load(arguments, catalog, compilers);
  std::string text;
  std::set<std::string> other_compilers;
  for (const Entry& entry : stored.entries) {
    if (!entry.stale_reason.empty()) text += stale_text(entry) + "\n";
    if (entry.result.subject.compiler != compilers.version()) other_compilers.insert(entry.result.subject.compiler);
  }
  for (const std::string& kernel : stored.untuned) text += formatted("{} has no winner: tune it\n", kernel);
  for (const std::string& other : other_compilers) {
    log_note(formatted("note: some winners were tuned with {}, and this is {}", one_line(other), compilers.version()));
  }

  const Json stale = stale_json(stored.entries);
  const bool passed = meets_min_efficiency(arguments, stored.entries) && stale.empty() && stored.untuned.empty();
  const std::size_t current = stored.entries.size() - stale.size();
  text += formatted("{} current, {} stale\n", counted(current, "winner"), stale.size());
  const Json document{{"passed", passed}, {"current", current}, {"stale", stale}, {"missing", stored.untuned}};
  emit(arguments, arguments.json ? indented_json(document) : text);
  return passed ? ExitCode::done : ExitCode::failed;
}

}  // namespace rooftune
