// Finding and creating the folder of a device: what the store's own code needs beyond store.h.
#pragma once

#include <set>

#include "tuner/store/store.h"

namespace rooftune {

inline Path profile_path(const Path& folder) { return folder / "profile.json"; }

/// What that file holds.
std::string profile_file_text(const Profile& profile);

/// For a model that the store does not have. It is none of the folders that are `promised` to others.
Path new_shelf_folder(const Path& store, const Profile& profile, const std::set<Path>& promised = {});

}  // namespace rooftune
