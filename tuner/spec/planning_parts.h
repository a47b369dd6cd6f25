// What the planning files share with each other and with the spec reader.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tuner/spec/planning.h"
#include "tuner/support/errors.h"

namespace rooftune::planner {

/// The problem's fields, the device's facts and the configuration's knobs.
Assignment scope_of(const Task& task, const Assignment& configuration = {});

/// Whether `scope` has every name that an Expression or TextTemplate reads.
template <class Formula>
bool can_evaluate(const Formula& formula, const Assignment& scope) {
  return std::ranges::all_of(formula.names(), [&](const std::string& name) { return scope.contains(name); });
}

std::int64_t integer_from(std::int64_t least, const Expression& expression, const Assignment& scope);
double number_from(double least, const Expression& expression, const Assignment& scope);

/// C++ for an expression of an element's indices. Throws an InputError if it finds an element for which it fails.
std::string offset_code(const Expression& offset, const Buffer& buffer, const Assignment& scope);
std::string fill_code(const Expression& element, const Buffer& buffer, const Assignment& scope);

/// Runs `action`, and adds the problem and the configuration to the message of an InputError.
template <class Action>
auto naming_the_case(const Task& task, const Assignment& configuration, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}; in problem {}{}{}", one_line(error.what()), task.problem.name,
                     configuration.empty() ? "" : " with ", to_text(configuration));
  }
}

/// The buffers and views that a plan's arguments may name, and that rule in words.
struct Memory {
  std::set<std::string> names;
  std::string_view rule;
};

/// The launches whose conditions hold.
std::vector<Launch> plan_launches(const std::vector<LaunchSpec>& launches, const Assignment& scope,
                                  const Memory& memory);

/// Throws an InputError if none of `launches` is in the plan.
void require_a_launch(const Plan& plan, const std::vector<LaunchSpec>& launches);

/// Adds to a plan that has its launches the `defines` and constants that `scope` and `memory` suffice for, and the
/// views in use. Returns the names of the buffers and views in use.
std::set<std::string> complete_plan(Plan& plan, const Spec& spec, const Assignment& scope, const Memory& memory);

/// A buffer with no padding, and one with its own layout. Neither is cleared.
Buffer plan_dense_buffer(const BufferSpec& spec, const Assignment& scope);
Buffer plan_buffer(const BufferSpec& spec, const Assignment& scope);

/// Throws an InputError if CUDA cannot make one of the plan's views over its buffer.
void check_views(const Plan& plan, const Spec& spec);

/// The value of `expression`, which must be one that an element of `type` can have, or else `slack` above that.
double element_value(const Expression& expression, const Assignment& scope, ScalarType type, int slack = 0);

/// The workload, but with no reference unless the spec has its own.
Workload plan_answers(const Task& task, std::uint64_t seed);

/// `i0`, `i1`...
std::vector<std::string> index_names(std::size_t extents);

/// The names that only a fill's expression sees.
std::vector<std::string> fill_variables(std::size_t extents);

/// An identifier such as `rows8192_cols8192_float`.
std::string name_from_fields(const Spec& spec, const Assignment& fields);

}  // namespace rooftune::planner
