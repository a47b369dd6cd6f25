#include "tuner/spec/build_folder.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <vector>

namespace rooftune {
namespace {

namespace fs = std::filesystem;

constexpr const char* database_name = "compile_commands.json";
/// Enough for a preset's out/build/release.
constexpr int most_folder_levels = 3;

bool is_file(const Path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

Path resolved(const Path& path) {
  std::error_code missing;
  return fs::weakly_canonical(fs::absolute(path, missing), missing);
}

/// The source folder that CMake configured this folder from, if it did.
std::optional<Path> project_of(const Path& build) {
  constexpr std::string_view key = "CMAKE_HOME_DIRECTORY:INTERNAL=";
  if (!is_file(build / "CMakeCache.txt")) return std::nullopt;
  std::ifstream cache(build / "CMakeCache.txt");
  for (std::string line; std::getline(cache, line);) {
    if (line.starts_with(key)) return resolved(line.substr(key.size()));
  }
  return std::nullopt;
}

/// The folders at or under `folder` that have the compile commands of a project which holds `spec`.
void add_builds(const Path& folder, int levels, const Path& spec, std::vector<Path>& builds) {
  if (const auto project = project_of(folder)) {
    const bool holds_spec = std::ranges::mismatch(*project, spec).in1 == project->end();
    if (holds_spec && is_file(folder / database_name)) builds.push_back(folder);
    return;
  }
  if (levels == 0) return;
  std::error_code error;
  for (fs::directory_iterator item(folder, error), end; !error && item != end; item.increment(error)) {
    if (std::error_code missing; item->is_directory(missing) && item->path().filename() != ".git") {
      add_builds(item->path(), levels - 1, spec, builds);
    }
  }
}

/// Looks where `named` would be, inside the deepest folder that holds both it and the spec.
std::optional<Path> latest_build(const Path& named, const Path& spec) {
  Path common;
  for (auto part = spec.begin(), end = std::ranges::mismatch(spec, named).in1; part != end; ++part) common /= *part;
  if (common == spec.root_path()) return std::nullopt;
  std::vector<Path> builds;
  add_builds(common, most_folder_levels, spec, builds);
  if (builds.empty()) return std::nullopt;
  return std::ranges::max(builds, {}, [](const Path& build) {
    std::error_code missing;
    return std::pair(fs::last_write_time(build / database_name, missing), build);
  });
}

}  // namespace

Path find_build(const Path& named, const Path& spec) {
  const Path database = named.extension() == ".json" ? named : named / database_name;
  const char* current = std::getenv("ROOFTUNE_BUILD_DIR");
  if (current == nullptr || *current == '\0') {
    return is_file(database) ? named : latest_build(resolved(named), resolved(spec)).value_or(named);
  }
  if (!is_file(database)) return current;
  const std::optional<Path> project = project_of(database.parent_path());
  const bool is_same_project = project && project == project_of(current);
  return is_same_project && is_file(Path(current) / database_name) ? current : named;
}

}  // namespace rooftune
