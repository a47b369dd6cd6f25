// What matters to device code in another tool's compiler options: a T1 file's, or a build's compile_commands.json.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tuner/spec/plan.h"
#include "tuner/support/files.h"

namespace rooftune {

struct CompilerOptions {
  std::vector<Path> include_dirs;     ///< absolute; those that exist, without the toolkit's own
  std::vector<std::string> flags;     ///< definitions and options, each one word and free of paths
  std::vector<Path> forced_includes;  ///< as they are written
  Path compiled_file;                 ///< whose command in a build they come from
  std::string doubt;                  ///< a note, if another command that compiles the source has other flags
};

/// The words of a command, as a POSIX shell splits and unquotes them. Nothing is expanded.
std::vector<std::string> split_command(std::string_view command);

/// Keeps those of nvcc's options that change device code and that `compiler` takes. Paths are relative to `folder`.
CompilerOptions device_options(const std::vector<std::string>& words, const Path& folder, CompilerKind compiler);

/// The compile_commands.json that `database` is or holds. Throws an InputError that says how to make it.
Path database_file(const Path& database);

/// The options with which a build compiles `source`. `database` is a compile_commands.json or its folder. A file with
/// no entry, such as a header, takes that of a file that includes it, or else of the nearest CUDA file. Tests come
/// last. Throws an InputError that starts with the path of the file at fault.
CompilerOptions options_from_build(const Path& database, const Path& source, CompilerKind compiler);

}  // namespace rooftune
