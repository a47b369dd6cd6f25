// What a command finds out before it starts to work for a store.
#include <unistd.h>

#include "tuner/store/document.h"
#include "tuner/store/journal.h"
#include "tuner/store/winners.h"

namespace rooftune {
namespace {

/// A file that cannot be read is reported by whatever needs it, and stops nothing else.
bool is_readable(const Path& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && access(path.c_str(), R_OK) == 0;
}

}  // namespace

void refuse_newer_store(const Path& store) {
  for (const Shelf& shelf : list_shelves(store)) {
    for (const std::string& kernel : list_kernels(shelf)) {
      if (const Path path = Winners(shelf, kernel).path(); is_readable(path)) refuse_newer(path, read_file(path));
    }
    for (const Path& path : list_journals(shelf)) {
      if (is_readable(path)) refuse_newer_journal(path);
    }
  }
}

void check_store_writable(const Path& store) {
  refuse_newer_store(store);
  check_folder_writable(store);
}

void check_shelf_writable(const Shelf& shelf) {
  check_folder_writable(shelf.folder);
  check_folder_writable(winners_folder(shelf));
}

}  // namespace rooftune
