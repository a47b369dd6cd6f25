// A made-up recording, and what a replay of it has journalled.
#pragma once

#include <sstream>
#include <vector>

#include "tuner/support/json.h"
#include "tuner/support/tests/example.h"

namespace rooftune::testing {

/// A T4 file with `step` from 0 to `count - 1`. Each step is faster than the one before, and the last takes 1 ms.
inline Json descending_recording(int count, double compile_milliseconds) {
  Json results = Json::array();
  for (int step = 0; step < count; ++step) {
    results.push_back({{"configuration", {{"step", step}}},
                       {"invalidity", "correct"},
                       {"times", {{"compilation", compile_milliseconds}, {"runtimes", Json::array({count - step})}}}});
  }
  return {{"results", results}};
}

/// The journal in a store that has at most one. Empty if there is none.
inline Path journal_in(const Path& store) {
  std::error_code missing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(store, missing)) {
    if (entry.path().extension() == ".jsonl") return entry.path();
  }
  return {};
}

/// The trial of each line of that journal that is whole, in order, read without the store's code.
inline std::vector<Json> journalled_trials(const Path& store) {
  const Path journal = journal_in(store);
  std::istringstream lines(journal.empty() ? "" : read_file(journal));
  std::vector<Json> trials;
  for (std::string line; std::getline(lines, line);) {
    const Json node = Json::parse(line, nullptr, false);
    if (node.contains("trial")) trials.push_back(node.at("trial"));
  }
  return trials;
}

/// Likewise, only their steps.
inline std::vector<int> journalled_steps(const Path& store) {
  std::vector<int> steps;
  for (const Json& trial : journalled_trials(store)) steps.push_back(trial.at("configuration").at("step"));
  return steps;
}

}  // namespace rooftune::testing
