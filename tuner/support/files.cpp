#include "tuner/support/files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <utility>

#include "tuner/support/abandoned.h"
#include "tuner/support/errors.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"
#include "tuner/support/replacement.h"

namespace rooftune {
namespace {

/// The program or the shared library that this code is part of.
Path own_file() {
  static const int marker = 0;
  Dl_info symbol{};
  void* map = nullptr;
  dladdr1(&marker, &symbol, &map, RTLD_DL_LINKMAP);
  const std::string_view library = map == nullptr ? "" : static_cast<const link_map*>(map)->l_name;
  return library.empty() ? std::filesystem::read_symlink("/proc/self/exe") : std::filesystem::weakly_canonical(library);
}

/// The nearest folder above this code that has `share/rooftune`.
Path installation() {
  static const Path program = own_file();
  for (Path folder = program.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::filesystem::is_directory(folder / "share/rooftune")) return folder;
  }
  throw EnvironmentError("no share/rooftune folder above {}: leave it in its installation or build folder",
                         program.string());
}

Path make_temporary_folder() {
  const Path parent = std::filesystem::temp_directory_path();
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned_folders, parent);
  std::string name = parent / (temporary_prefix() + "XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw EnvironmentError("{}: cannot be created: {}", name, system_reason());
  return name;
}

/// If not, `errno` says why.
bool may_create_in(Path folder) {
  std::error_code missing;
  while (!std::filesystem::exists(folder, missing) && folder.has_relative_path()) folder = folder.parent_path();
  return access((folder / ".").c_str(), W_OK) == 0;
}

const char* remedy_for(int error) {
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) return " (make room, then run the command again)";
  if (error == EROFS || error == EACCES) return " (allow writing there, or name another place)";
  return "";
}

}  // namespace

std::string system_reason() { return std::generic_category().message(errno); }

std::string read_file(const Path& path) { return read_input(path, limits::file_bytes); }

void fail_to_write(const Path& path) {
  const int error = errno;
  throw InputError("{}: cannot be written: {}{}", path.string(), std::generic_category().message(error),
                   remedy_for(error));
}

void write_file(const Path& path, std::string_view content) {
  if (std::error_code missing; std::filesystem::is_other(path, missing)) {
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (stream.number() < 0 || !stream.write(content)) fail_to_write(path);
    return;
  }
  Replacement replacement(path);
  replacement.write(content);
  replacement.commit();
}

void check_writable(const Path& path) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error))
    throw InputError("{}: cannot be written: it is a folder", path.string());
  if (std::filesystem::is_other(path, error)) return;
  if (!may_create_in(std::filesystem::absolute(path).parent_path())) fail_to_write(path);
}

void check_folder_writable(const Path& folder) {
  if (!may_create_in(std::filesystem::absolute(folder))) fail_to_write(folder);
}

Path installed_data() { return installation() / "share/rooftune"; }

Path installed_program(std::string_view name) { return installation() / "libexec/rooftune" / name; }

Path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
    return Path(cache) / "rooftune";
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/') return Path(home) / ".cache/rooftune";
  throw EnvironmentError("no folder for compiled kernels: set HOME or XDG_CACHE_HOME");
}

TemporaryFolder::TemporaryFolder()
    : path_(make_temporary_folder()), hold_(hold_folder(path_)), removal_([this] {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
      }) {}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

bool Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

}  // namespace rooftune
