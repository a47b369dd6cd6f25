// From a spec to plans.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/roofline.h"
#include "tuner/spec/plan.h"
#include "tuner/spec/spec.h"

namespace rooftune {

/// One kernel at one size on one device: what a sweep tunes. `spec` must outlive it.
struct Task {
  const Spec* spec = nullptr;
  Problem problem;
  Device device;
};

/// The problems that `--problem` options select, or all if there are none. An option is a comma-separated list of a
/// problem's name and `field=value` overrides; with no name the overrides apply to the first problem. An overridden
/// problem is named after its fields, unless it equals one of the spec's.
std::vector<Problem> select_problems(const Spec& spec, const std::vector<std::string>& options);

/// Throws an InputError, naming the field and the configuration, if an expression gives what cannot be used.
/// Extents too large for the device are not its concern: such a launch is refused later.
Plan make_plan(const Task& task, const Assignment& configuration);

/// `baseline` is the default configuration, which is the reference if the spec has none.
Workload make_workload(const Task& task, const Assignment& baseline, std::uint64_t seed);

Work compulsory_work(const Task& task);

}  // namespace rooftune
