// The values of a spec's expressions, checked for their use.
#include <cmath>

#include "tuner/spec/planning_parts.h"

namespace rooftune::planner {
namespace {

template <class Number>
Number at_least(Number least, Number value, const Expression& expression) {
  if (value < least) throw InputError("{}: is {}, but must be at least {}", expression.origin(), value, least);
  return value;
}

}  // namespace

Assignment scope_of(const Task& task, const Assignment& configuration) {
  Assignment scope = configuration;
  scope.insert(task.problem.fields.begin(), task.problem.fields.end());
  scope.merge(device_facts(task.device));
  return scope;
}

std::int64_t integer_from(std::int64_t least, const Expression& expression, const Assignment& scope) {
  return at_least(least, expression.evaluate_integer(scope), expression);
}

double number_from(double least, const Expression& expression, const Assignment& scope) {
  return at_least(least, expression.evaluate_number(scope), expression);
}

double element_value(const Expression& expression, const Assignment& scope, ScalarType type, int slack) {
  const double value = expression.evaluate_number(scope);
  if (is_floating(type)) return value;
  const double values = std::ldexp(1, 8 * size_bytes(type));
  const double least = is_signed_integer(type) ? -values / 2 : 0;
  const double most = least + values - 1 + slack;
  if (value < least || value > most || value != std::trunc(value)) {
    throw InputError("{}: {} does not suit {} (use a whole number from {} to {})", expression.origin(), value,
                     name_of(type), least, most);
  }
  return value;
}

std::vector<std::string> index_names(std::size_t extents) {
  std::vector<std::string> names(extents);
  for (std::size_t axis = 0; axis < extents; ++axis) names[axis] = formatted("i{}", axis);
  return names;
}

std::vector<std::string> fill_variables(std::size_t extents) {
  std::vector<std::string> names = index_names(extents);
  names.insert(names.end(), {"i", "lane", "random"});
  return names;
}

}  // namespace rooftune::planner
