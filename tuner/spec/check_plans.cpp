// Finds, with no GPU, the errors that show only when a spec's expressions are evaluated.
#include <algorithm>

#include "tuner/spec/planning_parts.h"
#include "tuner/spec/spec_reader.h"

namespace rooftune::reader {
namespace {

/// A made-up GPU. Every fact grows with `scale`.
Device imaginary_device(int scale) {
  constexpr int kibibyte = 1024;
  return {.compute_capability = 40 + (20 * scale),
          .sm_count = 8 * scale * scale,
          .l2_bytes = std::int64_t{4} * kibibyte * kibibyte * scale * scale,
          .max_threads_per_block = 512 * (scale + 1),
          .max_threads_per_sm = 1024 * scale,
          .max_shared_bytes = 48 * kibibyte * scale,
          .shared_bytes_per_sm = 64 * kibibyte * scale};
}

Assignment default_configuration(const Spec& spec) {
  Assignment configuration;
  for (const Knob& knob : spec.knobs) configuration[knob.name] = knob.values[knob.default_index];
  return configuration;
}

/// The message of the first error in planning a task, or "".
std::string planning_error(const Task& task) {
  const Assignment defaults = default_configuration(*task.spec);
  const Assignment scope = planner::scope_of(task, defaults);
  try {
    compulsory_work(task);
    planner::plan_answers(task, 0);
    const auto holds = [&](const Expression& condition) { return condition.holds(scope); };
    if (std::ranges::all_of(task.spec->conditions, holds)) make_plan(task, defaults);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

void check_plans(const Spec& spec) {
  constexpr int small = 1;
  constexpr int large = 6;
  for (const Problem& problem : spec.problems) {
    // An error that is the same on a very small GPU and a very large one is not the GPU's doing.
    const std::string error = planning_error({&spec, problem, imaginary_device(small)});
    if (!error.empty() && error == planning_error({&spec, problem, imaginary_device(large)})) {
      throw InputError("{}", error);
    }
  }
}

}  // namespace rooftune::reader
