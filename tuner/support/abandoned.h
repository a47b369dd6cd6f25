// Temporary folders that a killed process left. Their owner locks them, and the system drops its locks however it ends.
#pragma once

#include <string>

#include "tuner/support/files.h"

namespace rooftune {

/// What the names of this machine's temporary folders start with.
const std::string& temporary_prefix();

/// Marks a new temporary folder as in use for as long as the descriptor lasts, and as abandoned from then on.
[[nodiscard]] Descriptor hold_folder(const Path& folder);

/// Waits until a temporary folder is abandoned, and removes it. Any other folder is left alone.
void remove_once_abandoned(const Path& folder);

/// Removes this user's abandoned temporary folders in `parent`.
void remove_abandoned_folders(const Path& parent);

}  // namespace rooftune
