#include "tuner/store/shelves.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/locks.h"
#include "tuner/store/profile_json.h"

namespace rooftune {
namespace {

constexpr std::string_view profile_format = "rooftune-profile";
/// Drivers reserve different amounts of a card's memory.
constexpr double memory_tolerance = 0.05;
constexpr double bytes_per_gibibyte = 1 << 30;

Profile parse_profile(const std::string& text) {
  const Json document = parse_json(text);
  check_stamp(document, profile_format);
  return document.get<Profile>();
}

Profile read_profile(const Path& folder) {
  const std::string text = stored_text(profile_path(folder));
  return reading_stored(profile_path(folder), [&] { return parse_profile(text); });
}

/// A folder with winners is a shelf however damaged its profile, so that the damage is reported.
bool is_shelf(const Path& folder) {
  const Path path = profile_path(folder);
  std::error_code ignored;
  if (is_present(folder / "winners") && std::filesystem::exists(path, ignored)) return true;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  return access(path.c_str(), R_OK) == 0 && read_file(path).find(profile_format) != std::string::npos;
}

bool is_datasheet(const Shelf& shelf) { return shelf.profile.origin == Origin::datasheet; }

/// The first shelf of each model, measured ones first. Datasheets count only where there is nothing else.
std::vector<Shelf> one_for_each_model(std::vector<Shelf> shelves) {
  if (!std::ranges::all_of(shelves, is_datasheet)) std::erase_if(shelves, is_datasheet);
  std::ranges::stable_sort(shelves, {}, [](const Shelf& shelf) { return shelf.profile.origin; });
  std::vector<Shelf> distinct;
  for (const Shelf& shelf : shelves) {
    const auto is_same = [&](const Shelf& other) { return same_model(shelf.profile.device, other.profile.device); };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(shelf);
  }
  return distinct;
}

/// "NVIDIA H200" is also a part of "NVIDIA H200 NVL", and "L4" of "L40S": whole names go first, then whole words.
std::vector<Shelf> closest_matches(const std::vector<Shelf>& shelves, const std::string& wanted) {
  std::vector<Shelf> whole;
  std::vector<Shelf> words;
  std::vector<Shelf> partial;
  for (const Shelf& shelf : shelves) {
    for (const std::string& name : {shelf.profile.device.name, shelf.folder.filename().string()}) {
      if (lower_case(name).find(wanted) == std::string::npos) continue;
      partial.push_back(shelf);
      if (("-" + slug(name) + "-").find("-" + slug(wanted) + "-") != std::string::npos) words.push_back(shelf);
      if (lower_case(name) == wanted) whole.push_back(shelf);
    }
  }
  if (!whole.empty()) return whole;
  return words.empty() ? partial : words;
}

std::string choices_text(const std::vector<Shelf>& shelves) {
  std::vector<std::string> choices;
  choices.reserve(shelves.size());
  for (const Shelf& shelf : shelves) {
    choices.push_back(formatted("{} ({})", shelf.profile.device.name, shelf.folder.filename().string()));
  }
  return one_line(join(choices, ", "));
}

}  // namespace

std::string slug(const std::string& device_name) {
  std::string words;
  for (const char letter : lower_case(device_name)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      words += letter;
    } else if (!words.empty() && !words.ends_with('-')) {
      words += '-';
    }
  }
  if (words.ends_with('-')) words.pop_back();
  return words.empty() ? "gpu" : words;
}

std::string long_slug(const Device& device) {
  return formatted("{}-{}sm-{:.0f}gib", slug(device.name), device.sm_count,
                   static_cast<double>(device.memory_bytes) / bytes_per_gibibyte);
}

bool same_model(const Device& first, const Device& second) {
  const auto first_bytes = static_cast<double>(first.memory_bytes);
  const auto second_bytes = static_cast<double>(second.memory_bytes);
  return first.name == second.name && first.compute_capability == second.compute_capability &&
         first.sm_count == second.sm_count &&
         std::abs(first_bytes - second_bytes) <= memory_tolerance * std::max(first_bytes, second_bytes);
}

std::vector<Shelf> list_shelves(const Path& store) {
  std::vector<Shelf> shelves;
  for (const Path& folder : folder_entries(store)) {
    if (is_shelf(folder)) shelves.push_back({folder, read_profile(folder)});
  }
  std::ranges::stable_partition(shelves, std::not_fn(is_datasheet));
  return shelves;
}

std::optional<Shelf> find_shelf(const Path& store, const Device& device, Origin origin) {
  for (const Shelf& shelf : list_shelves(store)) {
    if (shelf.profile.origin == origin && same_model(shelf.profile.device, device)) return shelf;
  }
  return std::nullopt;
}

Shelf shelf_named(const std::vector<Shelf>& shelves, const std::string& part) {
  if (shelves.empty()) {
    throw InputError("no device matches \"{}\": the store has none (`rooftune calibrate` adds one)", one_line(part));
  }
  const std::vector<Shelf> matches = one_for_each_model(closest_matches(shelves, lower_case(part)));
  if (matches.empty()) {
    throw InputError("no device matches \"{}\": choose one of {}", one_line(part), choices_text(shelves));
  }
  if (matches.size() > 1) {
    throw InputError("several devices match \"{}\": choose one of {}", one_line(part), choices_text(matches));
  }
  return matches.front();
}

Path new_shelf_folder(const Path& store, const Profile& profile, const std::set<Path>& promised) {
  const auto is_taken = [&](const Path& folder) {
    if (!is_present(profile_path(folder))) return promised.contains(folder);
    read_profile(folder);  // Only another model's profile is a reason to move on.
    return true;
  };
  const std::string origin = profile.origin == Origin::measured ? "" : formatted("-{}", name_of(profile.origin));
  Path folder = store / (slug(profile.device.name) + origin);
  for (int attempt = 1; is_taken(folder); ++attempt) {
    folder =
        store / formatted("{}{}{}", long_slug(profile.device), attempt == 1 ? "" : formatted("-{}", attempt), origin);
  }
  return folder;
}

std::string profile_file_text(const Profile& profile) {
  Json document = profile;
  document.update(format_stamp(profile_format));
  return indented_json(document);
}

Shelf save_profile(const Path& store, const Profile& profile) {
  check_store_writable(store);
  const FolderLock lock(store);
  const std::optional<Shelf> stored = find_shelf(store, profile.device, profile.origin);
  if (stored) check_shelf_writable(*stored);
  const Path folder = stored ? stored->folder : new_shelf_folder(store, profile);
  const std::string text = profile_file_text(profile);
  within(profile_path(folder).string() + ": not written", [&] { return parse_profile(text); });
  update_file(profile_path(folder), text);
  return {folder, profile};
}

Path installed_store() { return installed_data() / "configs"; }

}  // namespace rooftune
