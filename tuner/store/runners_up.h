// The fastest configurations of a sweep, kept with its winner so that a header can trade time for fewer variants.
#pragma once

#include "tuner/store/records.h"

namespace rooftune {

constexpr std::size_t most_runners_up = 128;

struct RunnerUp {
  Assignment configuration;
  double seconds = 0;
  std::string code_digest;  ///< its first few digits
  bool changes_layout = false;
};

RunnerUp as_runner_up(const Trial& correct);

/// The fastest of the finalists, at their confirmed times, and of the other correct trials.
RunnersUp pack_runners_up(const std::vector<Trial>& trials, const std::vector<Trial>& finalists);

/// Fastest first. Throws an InputError for a row that is damaged.
std::vector<RunnerUp> unpack_runners_up(const RunnersUp& packed);

}  // namespace rooftune
