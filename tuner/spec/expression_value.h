// Values during an evaluation, and checked arithmetic on those that are numbers.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "tuner/spec/expression_tree.h"

namespace rooftune::language {

struct List;

/// Trivially copied: strings and lists belong to the tree, the scope or the Evaluator.
using Value = std::variant<bool, std::int64_t, double, const std::string*, const List*>;

struct List {
  std::vector<Value> items;
};

/// Null if the value is of another kind.
const std::string* text_in(const Value& value);
const List* list_in(const Value& value);

/// For messages: `2.5`, `the string "padded"`, `a list`.
std::string describe(const Value& value);

Value view_of(const Scalar& scalar);
bool is_true(const Value& value);

// These throw an InputError for a value of the wrong kind. A boolean counts as an integer.
Scalar as_scalar(const Value& value);
std::int64_t as_integer(const Value& value);
double as_real(const Value& value);
const std::vector<Value>& as_items(Value value);
bool numbers_equal(const Value& left, const Value& right);
bool number_less(const Value& left, const Value& right);

/// An operation on one number or two. Throws an InputError on overflow and wherever Python raises.
Value calculate(Operation operation, const Value& operand);
Value calculate(Operation operation, const Value& left, const Value& right);

}  // namespace rooftune::language
