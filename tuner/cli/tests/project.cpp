#include "tuner/cli/tests/project.h"

#include <sys/wait.h>

#include <cstdlib>

#include "tuner/store/store.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

namespace fs = std::filesystem;

Path programs_folder() { return fs::canonical("/proc/self/exe").parent_path(); }

/// Outlives a test's process, so that the harness is compiled and the GPU calibrated only once.
Path shared_folder() { return programs_folder().parent_path() / "test-cache"; }

}  // namespace

Example with(Example example, const std::string& changes) {
  auto document = nlohmann::ordered_json::parse(example.spec);
  document.merge_patch(nlohmann::ordered_json::parse("{" + changes + "}"));
  example.spec = document.dump();
  return example;
}

Json document_of(const Ending& ending, int exit_code) {
  EXPECT_EQ(ending.exit_code, exit_code) << ending.log << ending.output;
  return Json::parse(ending.output);
}

void Project::write(const Example& example) const {
  write_file(path("kernel.json"), example.spec);
  for (const auto& [name, content] : example.files) write_file(path(name), content);
}

Ending Project::shell(const std::string& command) const {
  const TemporaryFolder streams;
  const Path output = streams.path() / "output";
  const Path log = streams.path() / "log";
  const std::string line =
      formatted("cd {} && export PATH={}:\"$PATH\" XDG_CACHE_HOME={} && ({}) >{} 2>{}",
                shell_word(folder_.path().string()), shell_word(programs_folder().string()),
                shell_word(shared_folder().string()), command, shell_word(output.string()), shell_word(log.string()));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): users run it from a shell too
  return {.exit_code = WEXITSTATUS(status), .output = read_file(output), .log = read_file(log)};
}

Json Project::rooftune(const std::string& arguments, int exit_code) const {
  SCOPED_TRACE("rooftune " + arguments);
  return document_of(shell(formatted("rooftune {} --json", arguments)), exit_code);
}

std::map<Path, std::string> Project::stored_files() const {
  std::map<Path, std::string> files;
  std::error_code missing;
  for (const auto& entry : fs::recursive_directory_iterator(path("configs"), missing)) {
    files[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
  }
  return files;
}

void Project::expect_compiles(const Example& example) const {
  write(example);
  save_profile(path("configs"), example_profile());
  EXPECT_EQ(rooftune("space kernel.json --compile --for example").at("failures"), Json::array());
}

void GpuProject::SetUp() {
  static const Json gpus = rooftune("devices").at("present");
  if (gpus.empty()) GTEST_SKIP() << "there is no GPU";
  const Path calibrated = shared_folder() / formatted("{} store", gpus.front().at("name").get<std::string>());
  if (list_shelves(calibrated).empty()) rooftune("calibrate --store " + shell_word(calibrated.string()));
  fs::copy(calibrated, path("configs"), fs::copy_options::recursive);
}

Json GpuProject::tune(const Example& example, int exit_code) const {
  write(example);
  return rooftune("tune kernel.json", exit_code).at("results").at(0);
}

void GpuProject::expect_all_correct(const Example& example, int configurations) const {
  const Json result = tune(example);
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", configurations}})) << result.at("failures");
}

Path GpuProject::shelf() const { return list_shelves(path("configs")).at(0).folder; }

}  // namespace rooftune::testing
