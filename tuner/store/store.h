// The store: a folder for each model of GPU, with its profile, a winners file a kernel, and journals.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuner/store/records.h"
#include "tuner/support/files.h"

namespace rooftune {

/// One device's folder. Replayed results have a folder of their own, whose profile has the origin `replay`.
struct Shelf {
  Path folder;
  Profile profile;
};

/// A device's name as a folder's: "nvidia-h100-80gb-hbm3".
std::string slug(const std::string& device_name);

/// For models that share a name: "nvidia-h100-80gb-hbm3-132sm-79gib".
std::string long_slug(const Device& device);

/// Whether two cards are the same model of GPU.
bool same_model(const Device& first, const Device& second);

/// The shelves of a store, sorted by folder, with datasheets last. A store that does not exist has none.
std::vector<Shelf> list_shelves(const Path& store);

/// The shelf for this model and origin.
std::optional<Shelf> find_shelf(const Path& store, const Device& device, Origin origin);

/// The shelf that `part` names: a unique part of its device's or folder's name, in any case. A measured shelf goes
/// before a replay of the same model, and both before any datasheet. Throws an InputError that lists the choices if
/// there is none or several.
Shelf shelf_named(const std::vector<Shelf>& shelves, const std::string& part);

/// Throws an InputError if a newer rooftune wrote any of the store's profiles, winners or journals.
void refuse_newer_store(const Path& store);

/// The same, and if the store's folder cannot be written. For a command that writes, before any long work.
void check_store_writable(const Path& store);

/// Throws an InputError if the shelf's profile or winners cannot be replaced.
void check_shelf_writable(const Shelf& shelf);

/// Creates the shelf for the profile's model and origin, or replaces its profile.
Shelf save_profile(const Path& store, const Profile& profile);

/// The kernels that have a winners file, sorted.
std::vector<std::string> list_kernels(const Shelf& shelf);

/// A kernel's results, sorted by problem and cache mode; none if it has no winners file.
std::vector<Result> load_results(const Shelf& shelf, const std::string& kernel);

/// Replaces the stored result for the same kernel, problem and cache mode, keeping the others. Atomic, and safe
/// against another writer. An unchanged file is not rewritten.
void save_result(const Shelf& shelf, const Result& result);

/// The profiles and results that ship with rooftune, read-only.
Path installed_store();

}  // namespace rooftune
