#include "tuner/tuning/stored.h"

#include <algorithm>

#include "tuner/store/store.h"
#include "tuner/support/log.h"
#include "tuner/tuning/job.h"

namespace rooftune {
namespace {

/// An entry, and the build that will settle it if its fingerprint has changed.
struct Judged {
  Entry entry;
  std::optional<Compilers::Ticket> ticket;
};

/// Nothing if the spec no longer has the problem.
std::optional<Selection> selection_of(const LoadedSpec& loaded, const Subject& subject) {
  try {
    return select_all({&loaded}, {problem_option(subject)}).front();
  } catch (const InputError&) {
    log_note(formatted("{} no longer has the problem {}, so its stored result is left out", loaded.spec.label,
                       subject.problem));
    return std::nullopt;
  }
}

std::optional<Judged> judge(Entry entry, Catalog& catalog, Compilers& compilers) {
  Judged judged{.entry = std::move(entry)};
  const Result& result = judged.entry.result;
  if (!result.winner) return judged;
  try {
    const auto selection = selection_of(catalog.load(result.subject.spec), result.subject);
    if (!selection) return std::nullopt;
    const Job job(*selection, judged.entry.profile.device);
    const std::optional<Point> point = job.space().find(result.winner->configuration);
    if (selection->problem.fields != result.subject.fields) {
      judged.entry.stale_reason = "the problem's fields have changed";
    } else if (!point) {
      judged.entry.stale_reason = "the winner is no longer in the space";
    } else if (Build build = job.build_for(job.space().configuration(*point));
               fingerprint(build) != result.winner->fingerprint) {
      judged.ticket = compilers.submit(std::move(build));
    }
  } catch (const InputError& error) {
    judged.entry.stale_reason = error.what();
  }
  return judged;
}

std::string reason_after(const Built& built, const Trial& winner) {
  if (!built.executable) return "the winner no longer compiles: " + built.error;
  if (built.executable->code_digest == winner.code_digest) return "";
  return "its source, spec or flags have changed, and so has its machine code or launch";
}

std::vector<Shelf> shelves_for(const StoreQuery& query) {
  std::vector<Shelf> shelves = list_shelves(query.store);
  if (shelves.empty() || query.device.empty()) return shelves;
  return {shelf_named(shelves, query.device)};
}

}  // namespace

StoredResults load_stored(const StoreQuery& query, Catalog& catalog, Compilers& compilers) {
  const std::vector<Shelf> shelves = shelves_for(query);
  std::set<std::string> stored;
  for (const Shelf& shelf : shelves) std::ranges::copy(list_kernels(shelf), std::inserter(stored, stored.end()));
  std::set<std::string> wanted = query.kernels.empty() ? stored : std::set<std::string>();
  for (const std::string& kernel : query.kernels) {
    wanted.insert(stored.contains(kernel) ? kernel : catalog.load(kernel).spec.name);
  }

  StoredResults results;
  std::vector<Judged> all;
  for (const std::string& kernel : wanted) {
    const std::size_t before = all.size();
    for (const Shelf& shelf : shelves) {
      for (Result& result : load_results(shelf, kernel)) {
        auto judged = judge({.profile = shelf.profile, .result = std::move(result)}, catalog, compilers);
        if (judged) all.push_back(std::move(*judged));
      }
    }
    if (all.size() == before) results.untuned.push_back(kernel);
  }
  for (auto& [entry, ticket] : all) {
    if (ticket) entry.stale_reason = reason_after(compilers.take(*ticket), entry.result.winner.value());
    results.entries.push_back(std::move(entry));
  }
  return results;
}

Profile stored_profile(const Path& store, const std::string& part) {
  std::vector<Shelf> shelves = list_shelves(store);
  for (Shelf& installed : list_shelves(installed_store())) {
    const auto is_same = [&](const Shelf& own) { return same_model(own.profile.device, installed.profile.device); };
    if (std::ranges::none_of(shelves, is_same)) shelves.push_back(std::move(installed));
  }
  if (shelves.empty()) throw InputError("{}: has no device profile (run `rooftune calibrate`)", store.string());
  return part.empty() ? shelves.front().profile : shelf_named(shelves, part).profile;
}

}  // namespace rooftune
