#include "tuner/spec/build_folder.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <tuple>
#include <vector>

#include "tuner/support/log.h"
#include "tuner/support/text.h"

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

std::optional<std::string> cmake_setting(const Path& build, const std::string& name) {
  if (!is_file(build / "CMakeCache.txt")) return std::nullopt;
  std::ifstream cache(build / "CMakeCache.txt");
  for (std::string line; std::getline(cache, line);) {
    if (line.starts_with(name + ":")) return line.substr(line.find('=') + 1);
  }
  return std::nullopt;
}

/// The source folder that CMake configured this folder from, if it did.
std::optional<Path> project_of(const Path& build) {
  const std::optional<std::string> folder = cmake_setting(build, "CMAKE_HOME_DIRECTORY");
  return folder ? std::optional(resolved(*folder)) : std::nullopt;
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

/// Looks inside the deepest folder that holds both `named` and the spec, for the build that is likeliest to ship.
std::optional<Path> best_build(const Path& named, const Path& spec) {
  Path common;
  for (auto part = spec.begin(), end = std::ranges::mismatch(spec, named).in1; part != end; ++part) common /= *part;
  if (common == spec.root_path()) return std::nullopt;
  std::vector<Path> builds;
  add_builds(common, most_folder_levels, spec, builds);
  if (builds.empty()) return std::nullopt;
  Path best = std::ranges::max(builds, {}, [](const Path& build) {
    const std::string type = cmake_setting(build, "CMAKE_BUILD_TYPE").value_or("");
    std::error_code missing;
    return std::tuple(type == "Release", type != "Debug", fs::last_write_time(build / database_name, missing), build);
  });
  log_note(formatted("note: {} has no compile commands, so those of {} are used (to choose, set ROOFTUNE_BUILD_DIR)",
                     one_line(named.string()), one_line(best.string())));
  return best;
}

}  // namespace

Path find_build(const Path& named, const Path& spec) {
  const Path database = named.extension() == ".json" ? named : named / database_name;
  const char* current = std::getenv("ROOFTUNE_BUILD_DIR");
  if (current == nullptr || *current == '\0') {
    return is_file(database) ? named : best_build(resolved(named), resolved(spec)).value_or(named);
  }
  if (!is_file(database)) return current;
  const std::optional<Path> project = project_of(database.parent_path());
  const bool is_same_project = project && project == project_of(current);
  return is_same_project && is_file(Path(current) / database_name) ? current : named;
}

}  // namespace rooftune
