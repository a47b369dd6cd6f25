#include "tuner/store/folders.h"

#include <algorithm>

#include "tuner/support/input.h"
#include "tuner/support/limits.h"
#include "tuner/support/replacement.h"

namespace rooftune {

std::vector<Path> folder_entries(const Path& folder) {
  std::error_code error;
  std::vector<Path> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw InputError("{}: cannot be listed: {}", folder.string(), error.message());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_present(const Path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored).type() != std::filesystem::file_type::not_found;
}

std::string stored_text(const Path& path) { return read_text(path, limits::file_bytes); }

bool has_text(const Path& path, const std::string& text) { return is_present(path) && stored_text(path) == text; }

void update_file(const Path& path, const std::string& text) {
  remove_drafts(path);
  if (!has_text(path, text)) write_file(path, text);
}

}  // namespace rooftune
