// Which configuration a header gives each device and problem, and under what names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuner/output/header.h"
#include "tuner/spec/planning.h"

namespace rooftune {

struct Tuning {
  const Entry* entry = nullptr;
  Task task;
  std::string device_name;   ///< its namespace
  std::string problem_name;  ///< its struct
  Assignment configuration;
  std::optional<Timing> timing;  ///< nothing if the default stands in for a winner
  std::string default_reason;    ///< why it does
};

/// Sorted by their names. They point into `kernel`.
std::vector<Tuning> choose_tunings(const ExportedKernel& kernel);

}  // namespace rooftune
