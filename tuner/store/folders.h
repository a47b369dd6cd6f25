// Careful access to folders that other processes, and other programs, may share.
#pragma once

#include <string>
#include <vector>

#include "tuner/store/members.h"
#include "tuner/support/files.h"

namespace rooftune {

/// The folder's entries, sorted; none if it does not exist.
std::vector<Path> folder_entries(const Path& folder);

/// False only if nothing is there. What cannot be examined is present, so that it is not overwritten.
bool is_present(const Path& path);

/// With the line ends that rooftune wrote, whatever git has made of them.
std::string stored_text(const Path& path);

/// Whether the file exists, and has this text.
bool has_text(const Path& path, const std::string& text);

/// For a folder whose lock is held. Writes `text` unless the file has it already.
void update_file(const Path& path, const std::string& text);

/// Runs `read`. An error names the file and says what to do with it.
template <class Read>
auto reading_stored(const Path& path, const Read& read) {
  try {
    return within(path.string(), read);
  } catch (const InputError& error) {
    throw InputError("{}. It was left as it is: restore it, move it away or use another --store", error.what());
  }
}

}  // namespace rooftune
