// What happened to one row.
#pragma once

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "kernels/baselines/support/contest.h"

namespace baselines {

struct Sample {
  double seconds = 0;
  std::string variant;
};

/// By data set.
using Samples = std::map<std::string, Sample>;

inline Sample worst(const Samples& samples) {
  Sample slowest = samples.begin()->second;
  for (const auto& [data, sample] : samples) {
    if (sample.seconds > slowest.seconds) slowest = sample;
  }
  return slowest;
}

/// Only a pipeline that agrees with the reference has a time.
struct Outcome {
  std::string device;
  Selection selection;
  Samples winner;
  std::map<std::string, Samples> rivals;
  Roof roof;
  std::vector<std::string> disagreements;
  std::vector<std::string> errors;
  double wall_seconds = 0;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sample, seconds, variant)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Selection, label, fit, distance, stored_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Roof, name, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, device, selection, winner, rivals, roof, disagreements, errors,
                                   wall_seconds)

}  // namespace baselines
