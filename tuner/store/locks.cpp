#include "tuner/store/locks.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace rooftune {
namespace {

/// These locks belong to the descriptor, so threads exclude each other too.
bool set_lock(const Descriptor& file, int command, std::int64_t byte, short type) {
  const struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  return fcntl(file.number(), command, &range) == 0;
}

Descriptor lock_file(const Path& path) {
  constexpr mode_t for_everybody = 0666;
  while (true) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    errno = error.value();
    if (error) fail_to_write(path.parent_path());
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, for_everybody));
    if (file.number() < 0) fail_to_write(path);
    // Whatever the umask, since other users of the store must be able to wait for it.
    fchmod(file.number(), for_everybody);
    lock_byte(file, 0, Hold::exclusive);
    if (is_still_at(file, path)) return file;
  }
}

}  // namespace

FolderLock::FolderLock(const Path& folder)
    : path_(folder / ".lock"), file_(lock_file(path_)), removal_([this] { unlink(path_.c_str()); }) {}

void lock_byte(const Descriptor& file, std::int64_t byte, Hold hold) {
  short type = F_UNLCK;
  if (hold != Hold::released) type = hold == Hold::shared ? F_RDLCK : F_WRLCK;
  while (!set_lock(file, F_OFD_SETLKW, byte, type) && errno == EINTR) {
  }
}

bool try_lock_byte(const Descriptor& file, std::int64_t byte) {
  return set_lock(file, F_OFD_SETLK, byte, F_WRLCK) || (errno != EAGAIN && errno != EACCES);
}

bool is_still_at(const Descriptor& file, const Path& path) {
  struct stat held{};
  struct stat named{};
  return fstat(file.number(), &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

}  // namespace rooftune
