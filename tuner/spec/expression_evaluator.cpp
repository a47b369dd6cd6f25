#include "tuner/spec/expression_evaluator.h"

#include <algorithm>
#include <ranges>

#include "tuner/support/errors.h"
#include "tuner/support/limits.h"

namespace rooftune::language {
namespace {

Value item_at(const std::vector<Value>& items, std::int64_t index) {
  const std::int64_t size = std::ssize(items);
  if (index < -size || index >= size) throw InputError("index {} is outside a list of {}", index, size);
  return items[index < 0 ? index + size : index];
}

std::int64_t length(const Value& value) {
  const std::string* text = text_in(value);
  return text != nullptr ? std::ssize(*text) : std::ssize(as_items(value));
}

}  // namespace

Value Evaluator::evaluate(const Node& node) {
  switch (node.operation) {
    case Operation::literal: return view_of(node.value);
    case Operation::name: return view_of(lookup_(node));
    case Operation::variable: return variable(node.name);
    case Operation::list: return operands(node);
    case Operation::comprehension: return comprehension(node);
    case Operation::conditional: return operand(node, is_true(operand(node, 0)) ? 1 : 2);
    case Operation::logical_or:
    case Operation::logical_and: return logical(node);
    case Operation::logical_not: return !is_true(operand(node, 0));
    case Operation::minimum:
    case Operation::maximum: return extreme(node);
    case Operation::length: return length(operand(node, 0));
    case Operation::range: return range(node);
    case Operation::to_list: return add(keep({}), operand(node, 0));
    default: return node.operands.size() == 1 ? calculate(node.operation, operand(node, 0)) : binary(node);
  }
}

Value Evaluator::operands(const Node& node) {
  std::vector<Value> items;
  items.reserve(node.operands.size());
  for (const Tree& item : node.operands) items.push_back(evaluate(*item));
  return keep(std::move(items));
}

Value Evaluator::variable(const std::string& name) const {
  const auto is_named = [&](const auto& binding) { return *binding.first == name; };
  return std::ranges::find_if(std::views::reverse(variables_), is_named)->second;
}

Value Evaluator::logical(const Node& node) {
  const Value left = operand(node, 0);
  return is_true(left) == (node.operation == Operation::logical_or) ? left : operand(node, 1);
}

Value Evaluator::comprehension(const Node& node) {
  const std::vector<Value>& source = as_items(operand(node, 1));
  spend(node.size - node.operands[1]->size, source.size());
  std::vector<Value> items;
  for (const Value& value : source) {
    variables_.emplace_back(&node.name, value);
    if (node.operands.size() == 2 || is_true(operand(node, 2))) items.push_back(operand(node, 0));
    variables_.pop_back();
  }
  return keep(std::move(items));
}

Value Evaluator::extreme(const Node& node) {
  const std::vector<Value>& items = as_items(node.operands.size() == 1 ? operand(node, 0) : operands(node));
  if (items.empty()) throw InputError("an empty list has no minimum or maximum");
  spend(items.size());
  return node.operation == Operation::minimum ? std::ranges::min(items, number_less)
                                              : std::ranges::max(items, number_less);
}

Value Evaluator::range(const Node& node) {
  const std::vector<Value>& bounds = as_items(operands(node));
  const std::int64_t stop = as_integer(bounds[bounds.size() > 1 ? 1 : 0]);
  const std::int64_t step = bounds.size() > 2 ? as_integer(bounds[2]) : 1;
  if (step == 0) throw InputError("the step of range() is zero");
  std::vector<Value> items;
  for (std::int64_t item = bounds.size() > 1 ? as_integer(bounds[0]) : 0; step > 0 ? item < stop : item > stop;) {
    spend(1);
    items.emplace_back(item);
    if (__builtin_add_overflow(item, step, &item)) break;
  }
  return keep(std::move(items));
}

Value Evaluator::binary(const Node& node) {
  const Value first = operand(node, 0);
  const Value second = operand(node, 1);
  switch (node.operation) {
    case Operation::index: return item_at(as_items(first), as_integer(second));
    case Operation::equal: return equal(first, second);
    case Operation::less: return less(first, second);
    case Operation::member: return contains(second, first);
    case Operation::add: return add(first, second);
    case Operation::multiply: return list_in(second) != nullptr ? multiply(second, first) : multiply(first, second);
    default: return calculate(node.operation, first, second);
  }
}

Value Evaluator::add(const Value& left, const Value& right) {
  if (text_in(left) != nullptr && text_in(right) != nullptr) {
    spend(length(left) + length(right));
    return &texts_.emplace_front(*text_in(left) + *text_in(right));
  }
  if (list_in(left) == nullptr) return calculate(Operation::add, left, right);
  const std::vector<Value>& tail = as_items(right);
  spend(as_items(left).size() + tail.size());
  std::vector<Value> items = as_items(left);
  items.insert(items.end(), tail.begin(), tail.end());
  return keep(std::move(items));
}

Value Evaluator::multiply(const Value& left, const Value& right) {
  if (list_in(left) == nullptr) return calculate(Operation::multiply, left, right);
  const std::vector<Value>& pattern = as_items(left);
  const std::uint64_t times = std::max<std::int64_t>(as_integer(right), 0);
  spend(pattern.size(), times);
  std::vector<Value> items;
  while (items.size() < pattern.size() * times) items.insert(items.end(), pattern.begin(), pattern.end());
  return keep(std::move(items));
}

bool Evaluator::equal(const Value& left, const Value& right) {
  spend(1);
  if (text_in(left) != nullptr || text_in(right) != nullptr) {
    return left.index() == right.index() && *text_in(left) == *text_in(right);
  }
  if (list_in(left) == nullptr && list_in(right) == nullptr) return numbers_equal(left, right);
  return left.index() == right.index() &&
         std::ranges::equal(as_items(left), as_items(right), std::bind_front(&Evaluator::equal, this));
}

bool Evaluator::less(const Value& left, const Value& right) {
  if (text_in(left) == nullptr || text_in(right) == nullptr) return number_less(left, right);
  spend(length(left));
  return *text_in(left) < *text_in(right);
}

bool Evaluator::contains(const Value& container, const Value& item) {
  if (text_in(container) == nullptr || text_in(item) == nullptr) {
    return std::ranges::any_of(as_items(container), std::bind_front(&Evaluator::equal, this, item));
  }
  spend(length(container), length(item));
  return text_in(container)->find(*text_in(item)) != std::string::npos;
}

Value Evaluator::keep(std::vector<Value> items) { return &lists_.emplace_front(List{std::move(items)}); }

void Evaluator::spend(std::uint64_t steps, std::uint64_t times) {
  if (__builtin_mul_overflow(steps, times, &steps) || steps > limits::expression_steps - steps_) {
    throw InputError("its lists take more than {} steps; shorten them", limits::expression_steps);
  }
  steps_ += steps;
}

}  // namespace rooftune::language
