#include "tuner/support/abandoned.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "tuner/support/hash.h"

namespace rooftune {
namespace {

/// The sticky bit says that the owner has taken the lock, so a folder that was only just made is safe.
constexpr mode_t held_mode = S_ISVTX | S_IRWXU;

Descriptor open_folder(const Path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

void remove_if_locked_with(int operation, const Path& folder) {
  if (!folder.filename().string().starts_with(temporary_prefix())) return;
  const Descriptor lock = open_folder(folder);
  struct stat status{};
  if (fstat(lock.number(), &status) != 0 || status.st_uid != geteuid() || (status.st_mode & ALLPERMS) != held_mode)
    return;
  std::error_code ignored;
  if (flock(lock.number(), operation) == 0) std::filesystem::remove_all(folder, ignored);
}

}  // namespace

const std::string& temporary_prefix() {
  // Machines may share a folder without seeing each other's locks.
  static const std::string prefix = [] {
    utsname machine{};
    uname(&machine);
    return "rooftune-" + digest({machine.nodename}).substr(0, 6) + "-";
  }();
  return prefix;
}

Descriptor hold_folder(const Path& folder) {
  Descriptor lock = open_folder(folder);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) fchmod(lock.number(), held_mode);
  return lock;
}

void remove_once_abandoned(const Path& folder) { remove_if_locked_with(LOCK_EX, folder); }

void remove_abandoned_folders(const Path& parent) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error)) {
    remove_if_locked_with(LOCK_EX | LOCK_NB, entry->path());
  }
}

}  // namespace rooftune
