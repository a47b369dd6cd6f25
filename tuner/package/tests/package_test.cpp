// rooftune as a user gets it: from the archive that CPack makes, or through FetchContent.
#include "tuner/cli/tests/project.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Package : public Project {
 protected:
  static std::string build_folder() { return shell_word(programs_folder().parent_path().string()); }

  /// What the command prints. It must succeed.
  std::string run(const std::string& command) const {  // NOLINT(modernize-use-nodiscard)
    const Ending ending = shell(command);
    EXPECT_EQ(ending.exit_code, 0) << command << '\n' << ending.output << ending.log;
    return ending.output;
  }

  /// Installs it in one folder, and moves it to `prefix`.
  void install() const { run(formatted("cmake --install {} --prefix first && mv first prefix", build_folder())); }

  /// Configures the project in `source` into `build`.
  void configure(const std::string& source, const std::string& options) const {
    run(formatted("cmake -S {} -B build -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" {}", source, options));
  }

  void build_example(const std::string& source, const std::string& options) const {
    const std::string toolkit = shell_word(ROOFTUNE_TOOLKIT_DIR);
    configure(source, formatted("-G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 -DCUDAToolkit_ROOT={0} "
                                "-DCMAKE_CUDA_COMPILER={0}/bin/nvcc {1}",
                                toolkit, options));
    run("cmake --build build");
    EXPECT_TRUE(fs::exists(path("build/normalize")));
  }
};

TEST_F(Package, TheArchiveReplaysReportsAndExportsFromAnyFolderWithItsOwnFiles) {
  run(
      formatted("cpack --config {}/CPackConfig.cmake -B packed && mkdir 'a b' elsewhere && "
                "tar -xzf packed/*.tar.gz --strip-components=1 -C 'a b'",
                build_folder()));
  EXPECT_EQ(run("find 'a b' -lname '*/*'"), "");
  const std::string rooftune = "cd elsewhere && '../a b/bin/rooftune' ";
  for (const Json& kernel : Json::parse(run(rooftune + "list --json")).at("kernels").get<std::vector<Json>>()) {
    EXPECT_THAT(kernel.at("spec").get<std::string>(), StartsWith(fs::canonical(path("a b")).string()));
  }
  run(rooftune +
      "tune --max-trials 9 --replay ../a*b/share/rooftune/configs/nvidia-h200/recordings/transpose.T4.json.gz");
  EXPECT_THAT(run(rooftune + "report"), HasSubstr("transpose/square"));
  EXPECT_THAT(run(rooftune + "export"), HasSubstr("namespace rooftune::tuned::transpose"));
  EXPECT_THAT(run(rooftune + "predict transpose --for h200"), HasSubstr("H200"));
  EXPECT_TRUE(fs::exists(path("a b/share/doc/rooftune/docs/spec.schema.json")));
}

TEST_F(Package, TheTutorialsExampleBuildsAgainstAnInstallationBeforeItIsTuned) {
  install();
  build_example("prefix/share/doc/rooftune/docs/example", "");
  EXPECT_NE(shell("cmake --build build --target normalize_check").exit_code, 0);
  EXPECT_THAT(read_file(path("build/compile_commands.json")), HasSubstr("main.cu"));
}

TEST_F(Package, TheExampleBuildsThroughFetchContentAndGetsNoFlagsTestsOrInstallRules) {
  const std::string source = shell_word(ROOFTUNE_SOURCE_DIR);
  run(
      formatted("mkdir origin && tar -cC {} CMakeLists.txt configs kernels models tuner | tar -xC origin && "
                "cd origin && git init -qb main && git add . && git -c user.name=test -c user.email=test@localhost "
                "commit -qm all",
                source));
  build_example(source + "/docs/example",
                formatted("-DROOFTUNE_GIT_URL=\"file://$PWD/origin\" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "
                          "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DROOFTUNE_UNITY=" ROOFTUNE_UNITY " "
                          "-DCMAKE_CXX_COMPILER_LAUNCHER={}/tuner/package/tests/reuse_object\\;{}",
                          source, build_folder()));

  EXPECT_THAT(run("grep 'command.*example/main.cu' build/compile_commands.json"),
              ::testing::AllOf(Not(HasSubstr("-W")), Not(HasSubstr("-fPIC")), Not(HasSubstr("rooftune-src"))));
  EXPECT_THAT(run("ctest --test-dir build/_deps/rooftune-build -N"), HasSubstr("Total Tests: 0"));
  run("cmake --install build --prefix installed && test ! -e installed");
  EXPECT_EQ(run("find build/_deps/rooftune-build -name '*.dir' ! -name 'rooftune*'"), "");
}

TEST_F(Package, AProgramTunesLooksUpAndBoundsThroughTheInstalledLibrary) {
  install();
  write_file(path("CMakeLists.txt"), R"(cmake_minimum_required(VERSION 3.22)
project(user CXX)
find_package(rooftune 0.2 REQUIRED)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE rooftune::rooftune))");
  write_file(path("user.cpp"), R"(#include <rooftune/rooftune.h>
#include <cstdio>
int main(int, char** words) {
  namespace api = rooftune::api;
  api::TuneRequest request;
  request.replay = words[1];
  request.problems = {"square"};
  request.max_trials = 9;
  const api::Result tuned = api::tune(request).at(0);
  const api::Result stored = api::look_up("transpose").at(0);
  std::printf("%s %d %d\n", stored.problem.c_str(), stored.is_measured, stored.winner->knobs == tuned.winner->knobs);
  const api::Bound bound = api::bound({1e12}, "h200");
  std::printf("%s %.1f\n", bound.limiter.c_str(), bound.floor_seconds);
  try {
    api::look_up("missing.json");
  } catch (const api::InputError&) {
    std::puts("refused");
  }
})");
  configure(".", "-G Ninja");
  run("cmake --build build");
  // A terabyte takes a fifth of a second at the H200's 4.8 TB/s.
  EXPECT_EQ(run("build/user prefix/share/rooftune/configs/nvidia-h200/recordings/transpose.T4.json.gz"),
            "square 0 1\ndram 0.2\nrefused\n");
}

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture a parameter
class Regeneration : public Package, public ::testing::WithParamInterface<const char*> {
 protected:
  /// Whether a build after this command exports the header.
  [[nodiscard]] bool exports_after(const std::string& command) const {
    return run(command + " && cmake --build build").find("Exporting tuned.h") != std::string::npos;
  }

  [[nodiscard]] Path header() const { return path("build/work_rooftune/include/tuned.h"); }
};

TEST_P(Regeneration, FollowsTheSpecTheSourcesAndTheStoreAndNothingElse) {
  install();
  fs::remove(path("prefix/libexec/rooftune/rooftune-worker"));
  fs::create_symlink(programs_folder() / "pretending_worker", path("prefix/libexec/rooftune/rooftune-worker"));
  write_example(path("my project"), with(pretended({70, 30}), R"("compile_commands": "another_build")"));
  write_file(path("build/compile_commands.json"), R"([{"directory": ".", "file": "work.cu", "command": "nvcc -c"}])");
  write_file(path("my project/CMakeLists.txt"), R"(cmake_minimum_required(VERSION 3.22)
project(user NONE)
find_package(rooftune REQUIRED)
add_library(work INTERFACE)
rooftune_header(work KERNELS kernel.json)
add_custom_target(program ALL)
add_dependencies(program work))");
  configure("'my project'", formatted("-G '{}'", GetParam()));

  EXPECT_TRUE(exports_after("true"));
  EXPECT_THAT(read_file(header()), Not(HasSubstr("microseconds = 30")));
  EXPECT_FALSE(exports_after("true"));
  EXPECT_TRUE(exports_after("cmake --build build --target work_tune"));
  EXPECT_THAT(read_file(header()), HasSubstr("microseconds = 30"));
  EXPECT_FALSE(
      exports_after("cmake --build build --target work_check && touch my*/configs/*/journal/* 'my project/other.h'"));

  const auto written = fs::last_write_time(header());
  EXPECT_TRUE(exports_after("touch my*/kernel.json"));
  EXPECT_EQ(fs::last_write_time(header()), written);

  EXPECT_TRUE(exports_after("sed -i s/2/3/ my*/factor.cuh"));
  EXPECT_THAT(read_file(header()), Not(HasSubstr("microseconds = 30")));
  EXPECT_NE(shell("cmake --build build --target work_check").exit_code, 0);
  EXPECT_TRUE(exports_after("rm -r my*/configs"));
}

INSTANTIATE_TEST_SUITE_P(Package, Regeneration, ::testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto& test) { return test.index == 0 ? "Ninja" : "Make"; });

}  // namespace
}  // namespace rooftune::testing
