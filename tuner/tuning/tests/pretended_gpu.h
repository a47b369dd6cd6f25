// Tuning through the library, with real compile workers and a pretended GPU.
#pragma once

#include <gmock/gmock.h>

#include <fstream>

#include "tuner/tuning/tests/pretended.h"
#include "tuner/tuning/tune.h"

namespace rooftune::testing {

using Outcomes = std::map<std::string, std::uint64_t>;

inline Assignment winner_of(const Result& result) { return result.winner.value().configuration; }

inline Assignment taking(int microseconds, const std::string& fate = "passes") {
  return {{"microseconds", microseconds}, {"fate", fate}};
}

class PretendedGpu : public ::testing::Test {
 public:
  [[nodiscard]] Path path(std::string_view name) const { return folder.path() / name; }

  Result tune(const Example& example) const {  // NOLINT(modernize-use-nodiscard)
    write_example(folder.path(), example);
    return rooftune::tune(options).at(0).result;
  }

  /// The measurements since the last call, such as "seed 1 size 64 fate=passes microseconds=10".
  std::vector<std::string> take_measurements() const {  // NOLINT(modernize-use-nodiscard)
    std::vector<std::string> lines;
    std::ifstream log(path("measured"));
    for (std::string line; std::getline(log, line);) lines.push_back(line);
    std::filesystem::remove(path("measured"));
    return lines;
  }

  /// Only the knobs, and only of the sweep: not of confirming, nor at other sizes.
  [[nodiscard]] std::vector<std::string> take_swept() const {
    constexpr std::string_view prefix = "seed 1 size 64 ";
    std::vector<std::string> swept;
    for (const std::string& line : take_measurements()) {
      if (line.starts_with(prefix)) swept.push_back(line.substr(prefix.size()));
    }
    return swept;
  }

  TemporaryFolder folder;
  TuneOptions options{.kernels = {path("kernel.json")},
                      .store = path("configs"),
                      .workers = {.program = programs_folder() / "pretending_worker", .jobs = 2}};
};

}  // namespace rooftune::testing
