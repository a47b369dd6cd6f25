// A user's folder of kernels and specs, in which tests run the real `rooftune` program.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "tuner/support/json.h"
#include "tuner/support/tests/example.h"

namespace rooftune::testing {

struct Ending {
  int exit_code = 0;
  std::string output;
  std::string log;
};

/// The document on stdout. The test fails unless the command ended with `exit_code`.
Json document_of(const Ending& ending, int exit_code = 0);

/// Its spec is `kernel.json` and its store `configs`.
class Project : public ::testing::Test {
 protected:
  [[nodiscard]] Path path(std::string_view name) const { return folder_.path() / name; }

  void write(const Example& example) const { write_example(folder_.path(), example); }

  /// Runs a shell command in the folder, with `rooftune` on the path.
  [[nodiscard]] Ending shell(const std::string& command) const;

  /// Runs `rooftune <arguments> --json`.
  Json rooftune(const std::string& arguments, int exit_code = 0) const;  // NOLINT(modernize-use-nodiscard)

  [[nodiscard]] std::map<Path, std::string> stored_files() const { return files_under(path("configs")); }

  /// Expects every configuration to compile and to fit its arguments, which takes no GPU.
  void expect_compiles(const Example& example) const;

  /// From now on `rooftune` is a copy, in an installation whose worker pretends to have a GPU.
  void pretend_gpu();

 private:
  TemporaryFolder folder_;
  Path programs_ = programs_folder();
};

/// Skips the test without a GPU. The store starts with a calibration, which is made once for all tests.
class GpuProject : public Project {
 protected:
  void SetUp() override;

  /// Tunes the example, and returns the result of its one problem.
  Json tune(const Example& example, int exit_code = 0) const;  // NOLINT(modernize-use-nodiscard)

  void expect_all_correct(const Example& example, int configurations) const;

  /// The folder of the GPU in the store.
  [[nodiscard]] Path shelf() const;
};

}  // namespace rooftune::testing
