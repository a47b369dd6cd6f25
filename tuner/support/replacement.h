// Replacing a file so that it has its old content or its new, even after a kill, a full disk or a power cut.
#pragma once

#include "tuner/support/files.h"

namespace rooftune {

/// The new content goes to a draft beside the file, which is removed unless it is committed. Each member throws an
/// InputError if the system refuses.
class Replacement {
 public:
  /// Creates the file's folder if need be. If `path` is a link, its target is replaced.
  explicit Replacement(Path path);

  void write(std::string_view bytes) const;

  /// Puts the draft on the disk and closes it. A full disk shows by now, so several files can change together.
  void finish();

  /// Finishes the draft, and puts it in the file's place.
  void commit();

 private:
  Path path_;
  Path target_;
  Path draft_;
  Cleanup removal_;
  Descriptor file_;
};

/// Removes the drafts of a file that killed processes left. The caller must keep the file's other writers out.
void remove_drafts(const Path& path);

}  // namespace rooftune
