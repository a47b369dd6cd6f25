// Careful access to folders that other processes, and other programs, may share.
#pragma once

#include <string>
#include <vector>

#include "tuner/store/members.h"
#include "tuner/support/files.h"

namespace rooftune {

/// Creates the folder if need be, and waits for other writers. The lock lasts as long as the descriptor.
[[nodiscard]] Descriptor lock_folder(const Path& folder);

/// The folder's entries, sorted; none if it does not exist.
std::vector<Path> folder_entries(const Path& folder);

/// False only if nothing is there. What cannot be examined is present, so that it is not overwritten.
bool is_present(const Path& path);

/// `parse` of the file's text. An error names the file and says what to do with it.
template <class Parse>
auto read_stored(const Path& path, const Parse& parse) {
  const std::string text = read_file(path);
  try {
    return within(path.string(), [&] { return parse(text); });
  } catch (const InputError& error) {
    throw InputError("{}. It was left as it is: restore it, move it away or use another --store", error.what());
  }
}

/// Writes `text` unless the file has it already. Refuses what `parse` could not read back, such as an infinite time.
template <class Parse>
void write_checked(const Path& path, const std::string& text, const Parse& parse) {
  within(path.string() + ": not written", [&] { return parse(text); });
  if (!is_present(path) || read_file(path) != text) write_file(path, text);
}

}  // namespace rooftune
