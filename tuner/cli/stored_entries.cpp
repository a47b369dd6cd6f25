#include "tuner/cli/stored_entries.h"

#include <algorithm>

#include "tuner/output/phrases.h"

namespace rooftune {

namespace {

CommandOptions options_of(const Arguments& arguments) {
  return command_options(arguments.options.cards.devices, arguments.options.store);
}

std::string untuned_text(const LoadedSpec& loaded, const CommandOptions& options) {
  std::string command =
      "rooftune tune " + shell_word(is_identifier(loaded.location) ? loaded.location : loaded.spec.label);
  for (const std::string& option : options) command += " " + shell_word(option);
  return formatted("{} has no winner. Tune it with: {}", loaded.spec.name, command);
}

}  // namespace

StoredResults load(const Arguments& arguments, Catalog& catalog, Compilers& compilers) {
  const TuneOptions& options = arguments.options;
  StoredResults stored = load_stored(
      {.store = options.store, .kernels = options.kernels, .device = arguments.stored_device}, catalog, compilers);
  if (stored.entries.empty() && stored.untuned.empty()) {
    throw InputError("{}: has no results (run `rooftune tune`, or name another --store)", options.store.string());
  }
  for (Entry& entry : stored.entries) entry.command_options = options_of(arguments);
  return stored;
}

std::vector<Entry> load_tuned(const Arguments& arguments, Catalog& catalog) {
  Compilers compilers(arguments.options.workers);
  StoredResults stored = load(arguments, catalog, compilers);
  if (!stored.untuned.empty()) {
    throw InputError("{}: has no results for {} (run `rooftune tune` first)", arguments.options.store.string(),
                     join(untuned_names(stored), ", "));
  }
  return std::move(stored.entries);
}

std::vector<std::string> untuned_names(const StoredResults& stored) {
  std::vector<std::string> names;
  names.reserve(stored.untuned.size());
  for (const LoadedSpec* loaded : stored.untuned) names.push_back(loaded->spec.name);
  return names;
}

std::vector<std::string> complaints(const StoredResults& stored, const std::vector<Entry>& missing,
                                    const Arguments& arguments) {
  const CommandOptions options = options_of(arguments);
  std::vector<std::string> lines;
  for (const Entry& entry : stored.entries) {
    if (entry.stale_reason.empty()) continue;
    lines.push_back(formatted("{} is stale: {}. Renew it with: {}", entry_text(entry), entry.stale_reason,
                              renewal_command(entry.result.subject, options)));
  }
  const std::vector<std::string> untuned = untuned_names(stored);
  for (const Entry& entry : missing) {
    if (std::ranges::find(untuned, entry.result.subject.kernel) != untuned.end()) continue;
    lines.push_back(formatted("{} has no winner. Tune it with: {}", entry_text(entry),
                              renewal_command(entry.result.subject, options)));
  }
  for (const LoadedSpec* loaded : stored.untuned) lines.push_back(untuned_text(*loaded, options));
  std::ranges::transform(lines, lines.begin(), one_line);
  return lines;
}

std::string entry_text(const Entry& entry) {
  return formatted("{} on {}", subject_text(entry.result.subject),
                   device_text(entry.profile.device, entry.result.origin));
}

Json entry_json(const Entry& entry) {
  const Subject& subject = entry.result.subject;
  return {{"device", entry.profile.device.name},
          {"kernel", subject.kernel},
          {"problem", subject.problem},
          {"cache", subject.cache},
          {"renew", renewal_command(subject, entry.command_options)}};
}

Json stale_json(const std::vector<Entry>& entries) {
  Json stale = Json::array();
  for (const Entry& entry : entries) {
    if (entry.stale_reason.empty()) continue;
    stale.push_back(entry_json(entry));
    stale.back()["reason"] = entry.stale_reason;
  }
  return stale;
}

Json missing_json(const StoredResults& stored, const std::vector<Entry>& missing) {
  std::set<std::string> names;
  std::ranges::copy(untuned_names(stored), std::inserter(names, names.end()));
  for (const Entry& entry : missing) {
    const Subject& subject = entry.result.subject;
    if (!names.contains(subject.kernel)) names.insert(subject.kernel + "/" + subject.problem);
  }
  return names;
}

}  // namespace rooftune
