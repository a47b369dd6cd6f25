// Whole files, and the folders that rooftune uses.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tuner/support/cleanup.h"

namespace rooftune {

using Path = std::filesystem::path;

/// Throws an InputError that names the file and the system's reason.
std::string read_file(const Path& path);

/// Replaces the file atomically, creating its folder if need be: a reader sees the old content or the new.
void write_file(const Path& path, std::string_view content);

/// Throws the InputError that `write_file` would, if that can be told without writing.
void check_writable(const Path& path);

/// The same for the files of a folder, which need not exist.
void check_folder_writable(const Path& folder);

/// Throws an InputError that names the file, the reason in `errno`, and what to do about a full or read-only disk.
[[noreturn]] void fail_to_write(const Path& path);

/// `share/rooftune` of this installation, which holds `kernels` and `configs`.
Path installed_data();

/// `libexec/rooftune/<name>` of this installation.
Path installed_program(std::string_view name);

/// `$XDG_CACHE_HOME/rooftune`, or `~/.cache/rooftune`.
Path cache_folder();

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;

  [[nodiscard]] int number() const { return number_; }

  /// Writes every byte, or returns false with `errno` set.
  [[nodiscard]] bool write(std::string_view bytes) const;

 private:
  int number_;
};

/// A new folder that is removed, with its content, on destruction, or by a later process if this one is killed.
class TemporaryFolder {
 public:
  TemporaryFolder();

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
  Descriptor hold_;
  Cleanup removal_;
};

/// The text of `errno`.
std::string system_reason();

}  // namespace rooftune
