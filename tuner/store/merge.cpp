// Which shelves become one, and with which profile.
#include "tuner/store/merge.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "tuner/store/folders.h"
#include "tuner/store/merge_parts.h"
#include "tuner/store/shelves.h"

namespace rooftune {
namespace {

std::vector<Shelf> shelves_of_sources(const std::vector<Path>& sources) {
  std::vector<Shelf> shelves;
  for (const Path& source : sources) {
    const std::vector<Shelf> own = list_shelves(source);
    if (own.empty()) {
      throw InputError("{}: {} (a store has a folder for each device, with a profile.json)", source.string(),
                       is_present(source) ? "is not a store" : "does not exist");
    }
    refuse_newer_store(source);
    shelves.insert(shelves.end(), own.begin(), own.end());
  }
  return shelves;
}

/// Each folder once, in an order that does not depend on how the stores were named.
std::vector<Joining> by_model(std::vector<Shelf> shelves) {
  for (Shelf& shelf : shelves) shelf.folder = std::filesystem::canonical(shelf.folder);
  std::ranges::sort(shelves, {}, [](const Shelf& shelf) {
    const Device& device = shelf.profile.device;
    return std::tie(shelf.profile.origin, device.name, device.compute_capability, device.sm_count, device.memory_bytes,
                    shelf.folder);
  });
  shelves.erase(std::ranges::unique(shelves, {}, &Shelf::folder).begin(), shelves.end());
  std::vector<Joining> joinings;
  for (Shelf& shelf : shelves) {
    const Profile* last = joinings.empty() ? nullptr : &joinings.back().shelves.front().profile;
    if (last == nullptr || last->origin != shelf.profile.origin || !same_model(last->device, shelf.profile.device)) {
      joinings.emplace_back();
    }
    joinings.back().shelves.push_back(std::move(shelf));
  }
  return joinings;
}

Standing standing_of(const Profile& profile) {
  std::string text = profile_file_text(profile);
  // A measured profile cites a source only to say that another program disturbed it.
  const bool was_disturbed = profile.origin == Origin::measured && !profile.sources.empty();
  return {.costs = {{was_disturbed ? 1.0 : 0.0, "it had the GPU to itself"},
                    {-static_cast<double>(std::ranges::count(text, '\n')), "it has more figures"},
                    {-std::strtod(profile.driver.c_str(), nullptr), "its driver is newer"},
                    {-profile.roofs.dram_copy_bytes_per_second, "it reached the higher DRAM roof"}},
          .text = std::move(text)};
}

Version version_of(const Shelf& shelf) {
  const Profile& profile = shelf.profile;
  return {.file = profile_path(shelf.folder),
          .summary = formatted("DRAM at {:.4g} GB/s{}", profile.roofs.dram_copy_bytes_per_second / 1e9,
                               profile.driver.empty() ? "" : ", CUDA " + one_line(profile.driver))};
}

/// The destination's own folder for the model keeps its name.
Path target_folder(const Joining& joining, const Path& destination, std::set<Path>& promised) {
  for (const Shelf& own : list_shelves(destination)) {
    const Path folder = std::filesystem::canonical(own.folder);
    if (std::ranges::count(joining.shelves, folder, &Shelf::folder) > 0) return folder;
  }
  return *promised.insert(new_shelf_folder(destination, joining.target.profile, promised)).first;
}

const Shelf& with_best_profile(const std::vector<Shelf>& shelves) {
  return *std::ranges::min_element(shelves, is_better, [](const Shelf& shelf) { return standing_of(shelf.profile); });
}

void join_profiles(const Joining& joining, Merger& merger) {
  const Standing best = standing_of(joining.target.profile);
  for (const Shelf& shelf : joining.shelves) {
    const Standing standing = standing_of(shelf.profile);
    if (standing.text == best.text) continue;
    merger.report().conflicts.push_back({.device = joining.target.folder.filename(),
                                         .what = "profile",
                                         .differences = {Difference::profile},
                                         .kept = version_of(with_best_profile(joining.shelves)),
                                         .other = version_of(shelf),
                                         .rule = rule_between(best, standing)});
  }
  merger.stage_text(profile_path(joining.target.folder), best.text);
}

void join_shelves(std::vector<Shelf> shelves, const Path& destination, Merger& merger) {
  std::ranges::move(list_shelves(destination), std::back_inserter(shelves));
  std::set<Path> promised;
  for (Joining& joining : by_model(std::move(shelves))) {
    joining.target.profile = with_best_profile(joining.shelves).profile;
    joining.target.folder = target_folder(joining, destination, promised);
    join_profiles(joining, merger);
    join_results(joining, merger);
    join_journals(joining, merger);
    join_recordings(joining, merger);
    ++merger.report().devices;
  }
}

}  // namespace

MergeReport merge_stores(const std::vector<Path>& sources, const Path& destination, const MergeJudge& judge) {
  std::vector<Shelf> shelves = shelves_of_sources(sources);
  check_store_writable(destination);
  Merger merger(judge);
  merger.lock(destination);
  join_shelves(std::move(shelves), std::filesystem::canonical(destination), merger);
  merger.commit();
  return merger.report();
}

}  // namespace rooftune
