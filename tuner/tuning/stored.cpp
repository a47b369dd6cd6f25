#include "tuner/tuning/stored.h"

#include <algorithm>
#include <future>

#include "tuner/output/diagnosis.h"
#include "tuner/output/header.h"
#include "tuner/store/recording.h"
#include "tuner/tuning/staleness.h"

namespace rooftune {
namespace {

std::vector<Shelf> shelves_for(const StoreQuery& query) {
  std::vector<Shelf> shelves = list_shelves(query.store);
  if (shelves.empty() || query.device.empty()) return shelves;
  return {shelf_named(shelves, query.device)};
}

/// By the kernel's name, the spec that the user gave for it, if any: it may be a copy, or have moved.
std::map<std::string, const LoadedSpec*> wanted_kernels(const StoreQuery& query, const std::vector<Shelf>& shelves,
                                                        Catalog& catalog) {
  std::map<std::string, const LoadedSpec*> stored;
  for (const Shelf& shelf : shelves) {
    for (const std::string& kernel : list_kernels(shelf)) stored[kernel] = nullptr;
  }
  if (query.kernels.empty()) return stored;
  std::map<std::string, const LoadedSpec*> wanted;
  for (const std::string& kernel : query.kernels) {
    const LoadedSpec* named = stored.contains(kernel) ? nullptr : &catalog.load(kernel);
    wanted[named == nullptr ? kernel : named->spec.name] = named;
  }
  return wanted;
}

std::vector<Entry> entries_of_kernel(const std::string& kernel, const LoadedSpec* named,
                                     const std::vector<Shelf>& shelves) {
  std::vector<Entry> entries;
  for (const Shelf& shelf : shelves) {
    for (Result& result : load_results(shelf, kernel)) {
      if (named != nullptr && is_foreign(result.subject)) continue;
      if (named != nullptr) result.subject.spec = named->location;
      entries.push_back({.profile = shelf.profile, .result = std::move(result)});
    }
  }
  return entries;
}

/// `known` are the spec's entries on the device.
void add_missing(const LoadedSpec& loaded, const Profile& profile, const std::vector<const Entry*>& known,
                 std::vector<Entry>& missing) {
  for (const Problem& problem : loaded.spec.problems) {
    const auto is_for_it = [&](const Entry* entry) { return entry->result.subject.problem == problem.name; };
    if (std::ranges::any_of(known, is_for_it) || !default_configuration({&loaded.spec, problem, profile.device}))
      continue;
    const Subject subject{.kernel = loaded.spec.name,
                          .spec = loaded.location,
                          .problem = problem.name,
                          .fields = problem.fields,
                          .cache = known.empty() ? CacheMode::cold : known.front()->result.subject.cache};
    missing.push_back({.profile = profile, .result = {.subject = subject}});
  }
}

void add_missing_on(const Profile& profile, const StoredResults& stored, Catalog& catalog,
                    std::vector<Entry>& missing) {
  std::map<std::string, std::vector<const Entry*>> by_kernel;
  for (const Entry& entry : stored.entries) {
    if (entry.profile.origin != profile.origin || !same_model(entry.profile.device, profile.device)) continue;
    by_kernel[entry.result.subject.kernel].push_back(&entry);
  }
  for (const auto& [kernel, known] : by_kernel) {
    try {
      add_missing(catalog.load(known.front()->result.subject.spec), profile, known, missing);
    } catch (const InputError&) {
      continue;  // Its entries are stale, and say why.
    }
  }
  for (const LoadedSpec* loaded : stored.untuned) add_missing(*loaded, profile, {}, missing);
}

}  // namespace

StoredResults load_stored(const StoreQuery& query, Catalog& catalog, Compilers& compilers) {
  StoredResults stored{.shelves = shelves_for(query)};
  std::map<std::string, std::string> locations;  // of each kernel's spec
  std::vector<std::future<std::vector<Entry>>> readings;
  for (const auto& [kernel, named] : wanted_kernels(query, stored.shelves, catalog)) {
    if (named != nullptr) locations[kernel] = named->location;
    readings.push_back(std::async(entries_of_kernel, kernel, named, std::cref(stored.shelves)));
  }
  for (auto& reading : readings) {
    for (Entry& entry : reading.get()) {
      locations[entry.result.subject.kernel] = entry.result.subject.spec;
      stored.entries.push_back(std::move(entry));
    }
  }
  stored.entries = judge_staleness(std::move(stored.entries), catalog, compilers);
  for (Entry& entry : stored.entries) {
    credit_counted_work(entry);
    locations.erase(entry.result.subject.kernel);
  }
  for (const auto& [kernel, location] : locations) stored.untuned.push_back(&catalog.load(location));
  return stored;
}

std::vector<Entry> missing_entries(const StoredResults& stored, Catalog& catalog) {
  std::vector<Entry> missing;
  for (const Shelf& shelf : stored.shelves) {
    if (shelf.profile.origin == Origin::measured) add_missing_on(shelf.profile, stored, catalog, missing);
  }
  return missing;
}

Profile stored_profile(const Path& store, const std::string& part) {
  std::vector<Shelf> shelves = list_shelves(store);
  for (Shelf& installed : list_shelves(installed_store())) {
    const auto is_same = [&](const Shelf& own) { return same_model(own.profile.device, installed.profile.device); };
    if (std::ranges::none_of(shelves, is_same)) shelves.push_back(std::move(installed));
  }
  if (shelves.empty()) throw InputError("{}: has no device profile (run `rooftune calibrate`)", store.string());
  if (!part.empty()) return shelf_named(shelves, part).profile;
  // Another tool's recording says nothing of its device but the name.
  return std::ranges::min(shelves, {}, [](const Shelf& shelf) { return shelf.profile.origin == Origin::replay; })
      .profile;
}

}  // namespace rooftune
