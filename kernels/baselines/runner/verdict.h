// An outcome held against its row's targets, and against tuning the same problem.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/baselines/cases/rows.h"
#include "kernels/baselines/runner/outcome.h"

namespace baselines {

struct Verdict {
  std::string target;            ///< in words
  std::optional<double> figure;  ///< nothing if a side has no time
  bool is_share = false;
  bool is_met = false;
};

/// A winner in the document of `rooftune report --json`.
struct TunedTime {
  std::string kernel;
  std::string device;
  std::vector<std::string> fields;  ///< `name=value`, sorted
  double seconds = 0;
};

/// Throws an std::invalid_argument if the file is not such a document.
std::vector<TunedTime> read_tuned_times(const std::string& path);

struct Judgement {
  std::vector<Verdict> verdicts;
  std::optional<double> tuned_seconds;  ///< for a problem that the header was not tuned for
};

Judgement judge(const Row& row, const Outcome& outcome, const std::vector<TunedTime>& tuned_times);

}  // namespace baselines
