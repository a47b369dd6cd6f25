#include "tuner/store/folders.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>

namespace rooftune {

Descriptor lock_folder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError("{}: cannot be created: {}", folder.string(), error.message());
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock.number() < 0) throw InputError("{}: cannot be opened: {}", folder.string(), system_reason());
  // Some cluster file systems have no locks. Files are still replaced atomically there, so only a signal is retried.
  while (flock(lock.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return lock;
}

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

}  // namespace rooftune
