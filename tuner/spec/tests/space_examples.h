// Spaces for tests.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tuner/spec/space.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune::testing {

/// Each knob's name, and its values as an expression.
using KnobTexts = std::vector<std::pair<std::string, std::string>>;

/// On the example device, for a problem "small" with n = 12.
inline Space space_of(const KnobTexts& knobs, const std::vector<std::string>& conditions = {}) {
  Spec spec;
  for (const auto& [name, values] : knobs) {
    spec.knobs.push_back({.name = name, .values = Expression::parse(values, name).evaluate_list({})});
  }
  for (const std::string& condition : conditions) {
    spec.conditions.push_back(Expression::parse(condition, formatted("where[{}]", spec.conditions.size())));
  }
  return Space(Task{&spec, {.name = "small", .fields = {{"n", 12L}}}, example_profile().device});
}

/// Knobs k0, k1... with ten values each.
inline KnobTexts digit_knobs(int count) {
  KnobTexts knobs;
  for (int knob = 0; knob < count; ++knob) knobs.emplace_back(formatted("k{}", knob), "range(10)");
  return knobs;
}

}  // namespace rooftune::testing
