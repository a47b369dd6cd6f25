#include "tuner/spec/build_folder.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace rooftune {
namespace {

class BuildFolder : public ::testing::Test {
 public:
  ~BuildFolder() override { unsetenv("ROOFTUNE_BUILD_DIR"); }

  /// What CMake leaves in `build` when it configures the project in `source`.
  void configure(const std::string& build, const std::string& source, int hours_ago = 0) const {
    write_file(root / build / "CMakeCache.txt", "A:BOOL=ON\nCMAKE_HOME_DIRECTORY:INTERNAL=" + (root / source).string());
    const Path database = root / build / "compile_commands.json";
    write_file(database, "[]");
    std::filesystem::last_write_time(database, last_write_time(database) - std::chrono::hours(hours_ago));
  }

  void build_in(const std::string& build) const { setenv("ROOFTUNE_BUILD_DIR", (root / build).c_str(), 1); }

  /// For a spec in app/kernels.
  [[nodiscard]] std::string found(const std::string& named) const {
    const Path spec = root / "app/kernels/scale.json";
    write_file(spec, "{}");
    return find_build(spec.parent_path() / named, spec).lexically_normal().lexically_relative(root);
  }

  TemporaryFolder folder;
  Path root = canonical(folder.path());
};

TEST_F(BuildFolder, TheNamedOneGivesWayToAReleaseBuildOrTheLatestOnlyIfItHasNoCommands) {
  EXPECT_EQ(found("../build"), "app/build");
  configure("app/vendor/library/build", "app/vendor/library");
  configure("app/release", "app", 2);
  EXPECT_EQ(found("../build"), "app/release");
  configure("app/out/build/debug", "app", 1);
  write_file(root / "app/build/notes.txt", "");
  EXPECT_EQ(found("../build/compile_commands.json"), "app/out/build/debug");
  write_file(root / "app/release/CMakeCache.txt",
             "CMAKE_BUILD_TYPE:STRING=Release\n" + read_file(root / "app/release/CMakeCache.txt"));
  EXPECT_EQ(found("../build"), "app/release");
  configure("app/build", "app", 3);
  EXPECT_EQ(found("../build"), "app/build");
}

TEST_F(BuildFolder, TheRunningBuildReplacesAnotherOfItsProjectButNoOtherDatabase) {
  configure("elsewhere", "app");
  build_in("elsewhere");
  EXPECT_EQ(found("../build"), "elsewhere");
  configure("app/build", "app");
  EXPECT_EQ(found("../build"), "elsewhere");
  configure("app/vendor/build", "app/vendor");
  EXPECT_EQ(found("../vendor/build"), "app/vendor/build");
  write_file(root / "app/commands.json", "[]");
  EXPECT_EQ(found("../commands.json"), "app/commands.json");
}

}  // namespace
}  // namespace rooftune
