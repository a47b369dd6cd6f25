#include "tuner/cli/tests/project.h"

#include <sys/wait.h>

#include <cstdlib>

#include "tuner/store/store.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {

namespace fs = std::filesystem;

Json document_of(const Ending& ending, int exit_code) {
  EXPECT_EQ(ending.exit_code, exit_code) << ending.log << ending.output;
  return Json::parse(ending.output);
}

Ending Project::shell(const std::string& command) const {
  const TemporaryFolder streams;
  const Path output = streams.path() / "output";
  const Path log = streams.path() / "log";
  const std::string line =
      formatted("cd {} && export PATH={}:\"$PATH\" XDG_CACHE_HOME={} && ({}) >{} 2>{}",
                shell_word(folder_.path().string()), shell_word(programs_.string()),
                shell_word(shared_folder().string()), command, shell_word(output.string()), shell_word(log.string()));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): users run it from a shell too
  return {.exit_code = WEXITSTATUS(status), .output = read_file(output), .log = read_file(log)};
}

Json Project::rooftune(const std::string& arguments, int exit_code) const {
  SCOPED_TRACE("rooftune " + arguments);
  return document_of(shell(formatted("rooftune {} --json", arguments)), exit_code);
}

void Project::expect_compiles(const Example& example) const {
  write(example);
  save_profile(path("configs"), example_profile());
  EXPECT_EQ(rooftune("space kernel.json --compile --for example").at("failures"), Json::array());
}

void Project::pretend_gpu() {
  const Path installation = path("installation");
  for (const char* folder : {"bin", "libexec/rooftune", "share"}) fs::create_directories(installation / folder);
  fs::copy(programs_folder() / "rooftune", installation / "bin");
  fs::create_symlink(programs_folder() / "pretending_worker", installation / "libexec/rooftune/rooftune-worker");
  fs::create_symlink(installed_data(), installation / "share/rooftune");
  programs_ = installation / "bin";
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
