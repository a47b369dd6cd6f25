// Taking turns with other processes, on this machine or on others that share the file system. Where that has no locks,
// nothing waits.
#pragma once

#include <cstdint>

#include "tuner/support/files.h"

namespace rooftune {

/// Keeps other writers out of a folder, which it creates if need be. The lock is on a file `.lock`, which lasts as long
/// as the lock does: one on the folder itself would not reach other machines over NFS.
class FolderLock {
 public:
  explicit FolderLock(const Path& folder);

 private:
  Path path_;
  Descriptor file_;
  Cleanup removal_;
};

enum class Hold : std::uint8_t { shared, exclusive, released };

/// Waits until this descriptor holds one byte of its file in that way. The byte need not exist.
void lock_byte(const Descriptor& file, std::int64_t byte, Hold hold);

/// Takes the byte for this descriptor alone. False, at once, if another holds it.
bool try_lock_byte(const Descriptor& file, std::int64_t byte);

/// False if the file was removed or replaced, which may happen during the wait for a lock.
bool is_still_at(const Descriptor& file, const Path& path);

}  // namespace rooftune
