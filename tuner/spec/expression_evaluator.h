// From an expression's tree to its value.
#pragma once

#include <forward_list>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tuner/spec/expression_tree.h"
#include "tuner/spec/expression_value.h"

namespace rooftune::language {

/// One evaluation. It owns the strings and lists that it makes, and bounds the time and memory spent on them.
class Evaluator {
 public:
  /// Gives the value of a name's node, or throws.
  using Lookup = std::function<const Scalar&(const Node&)>;

  explicit Evaluator(Lookup lookup) : lookup_(std::move(lookup)) {}

  /// Throws an InputError.
  Value evaluate(const Node& node);

 private:
  Value operand(const Node& node, std::size_t position) { return evaluate(*node.operands[position]); }
  Value operands(const Node& node);
  [[nodiscard]] Value variable(const std::string& name) const;
  Value logical(const Node& node);
  Value comprehension(const Node& node);
  Value extreme(const Node& node);
  Value range(const Node& node);
  Value binary(const Node& node);

  Value add(const Value& left, const Value& right);
  Value multiply(const Value& left, const Value& right);
  bool equal(const Value& left, const Value& right);
  bool less(const Value& left, const Value& right);
  bool contains(const Value& container, const Value& item);

  Value keep(std::vector<Value> items);
  void spend(std::uint64_t steps, std::uint64_t times = 1);

  Lookup lookup_;
  std::vector<std::pair<const std::string*, Value>> variables_;
  std::forward_list<List> lists_;
  std::forward_list<std::string> texts_;
  std::uint64_t steps_ = 0;
};

}  // namespace rooftune::language
