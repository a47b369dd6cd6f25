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
  bool serves_other_sizes = false;
  std::optional<Outcome> default_failure;  ///< if there is one, nothing stands in and the header has no struct
};

/// Its struct, as the kernel's namespace sees it.
inline std::string qualified_name(const Tuning& tuning) { return tuning.device_name + "::" + tuning.problem_name; }

/// A default configuration, for the problems that have the fixed fields of `problem`.
struct Fallback {
  Problem problem;
  Assignment configuration;
};

Assignment knob_defaults(const Spec& spec);

/// Sorted by their names. They point into `kernel`.
std::vector<Tuning> choose_tunings(const ExportedKernel& kernel);

/// The distinct defaults of the spec's and the tunings' problems, on the tunings' devices, other than those that
/// failed for any problem with the same fixed fields.
std::vector<Fallback> choose_fallbacks(const Spec& spec, const std::vector<Tuning>& tunings);

}  // namespace rooftune
