#include "tuner/spec/expression_cpp.h"

#include <map>
#include <utility>

#include "tuner/spec/expression_evaluator.h"
#include "tuner/support/errors.h"

namespace rooftune::language {
namespace {

constexpr std::size_t max_terms = 50'000;
constexpr std::size_t max_items = 256;  // clang's limit on a fold expression

std::string call(std::string_view function, const std::vector<std::string>& arguments) {
  return formatted("::rooftune::python::{}({})", function, join(arguments, ", "));
}

std::string choose(const std::string& condition, const std::string& if_true, const std::string& if_false) {
  return formatted("({} ? {} : {})", condition, call("Value", {if_true}), call("Value", {if_false}));
}

std::string_view function_for(Operation operation) {
  using enum Operation;
  static const std::map<Operation, std::string_view> functions{
      {equal, "equal"},       {less, "less"},         {bit_or, "bit_or"},         {bit_xor, "bit_xor"},
      {bit_and, "bit_and"},   {add, "add"},           {shift_left, "shift_left"}, {shift_right, "shift_right"},
      {subtract, "subtract"}, {multiply, "multiply"}, {divide, "divide"},         {floor_divide, "floor_divide"},
      {modulo, "modulo"},     {power, "power"},       {ceil_div, "ceil_div"},     {negate, "negate"},
      {invert, "invert"},     {absolute, "absolute"}, {to_int, "to_int"},         {to_float, "to_float"},
      {minimum, "minimum"},   {maximum, "maximum"}};
  const auto found = functions.find(operation);
  if (found == functions.end()) throw InputError("in C++ a list serves only for indexing, in, len(), min() and max()");
  return found->second;
}

/// Whether its value is always a boolean.
bool is_test(const Node& node) {
  using enum Operation;
  if (node.operation == logical_and || node.operation == logical_or) {
    return is_test(*node.operands[0]) && is_test(*node.operands[1]);
  }
  return node.operation == logical_not || node.operation == equal || node.operation == less || node.operation == member;
}

void append(std::vector<Tree>& items, Tree item) {
  items.push_back(std::move(item));
  std::size_t terms = 0;
  for (const Tree& each : items) terms += each->size;
  if (items.size() > max_items || terms > max_terms) {
    throw InputError("in C++ a list has at most {} items and {} terms; shorten it", max_items, max_terms);
  }
}

/// `tree` with the comprehension variable `name` replaced.
Tree with_variable(const Tree& tree, const std::string& name, const Tree& value) {
  if (tree->operation == Operation::variable) return tree->name == name ? value : tree;
  const bool shadows = tree->operation == Operation::comprehension && tree->name == name;
  std::vector<Tree> operands = tree->operands;
  for (std::size_t position = 0; position < operands.size(); ++position) {
    if (!shadows || position == 1) operands[position] = with_variable(operands[position], name, value);
  }
  return operands == tree->operands ? tree : make_node(tree->operation, std::move(operands), tree->name);
}

Tree tree_of(const Value& value) {
  if (list_in(value) == nullptr) return make_literal(as_scalar(value));
  std::vector<Tree> items;
  for (const Value& item : as_items(value)) append(items, tree_of(item));
  return make_node(Operation::list, std::move(items));
}

/// The items of a list, each as an expression.
std::vector<Tree> items_of(const Tree& list) {
  const std::vector<Tree>& operands = list->operands;
  std::vector<Tree> items;
  if (list->operation == Operation::list) {
    for (const Tree& item : operands) append(items, item);
  } else if (names_read(*list).empty()) {
    Evaluator evaluator(nullptr);
    for (const Value& item : as_items(evaluator.evaluate(*list))) append(items, tree_of(item));
  } else if (list->operation == Operation::add || list->operation == Operation::to_list) {
    for (const Tree& part : operands) {
      for (const Tree& item : items_of(part)) append(items, item);
    }
  } else if (list->operation == Operation::comprehension && operands.size() == 2) {
    for (const Tree& item : items_of(operands[1])) append(items, with_variable(operands[0], list->name, item));
  } else {
    throw InputError("in C++ a list needs a fixed length; write its items out");
  }
  return items;
}

class Generator {
 public:
  explicit Generator(std::function<std::string(const std::string&)> code_for) : code_for_(std::move(code_for)) {}

  std::string value(const Tree& tree) {
    if (++terms_ > max_terms) throw InputError("more than {} terms in C++; simplify it", max_terms);
    check_depth(++depth_);  // unrolling a comprehension can deepen the tree
    std::string code = translate(tree);
    --depth_;
    return code;
  }

 private:
  std::string translate(const Tree& tree) {
    const std::vector<Tree>& operands = tree->operands;
    switch (tree->operation) {
      case Operation::literal: return to_constant(tree->value);
      case Operation::name: return code_for_(tree->name);
      case Operation::index: return index(operands[0], operands[1]);
      case Operation::conditional: return choose(test(operands[0]), value(operands[1]), value(operands[2]));
      case Operation::logical_not: return "!" + test(operands[0]);
      case Operation::logical_and:
      case Operation::logical_or: return is_test(*tree) ? test(tree) : logical_value(*tree);
      case Operation::member: return member(operands[0], items_of(operands[1]));
      case Operation::length: return std::to_string(items_of(operands[0]).size());
      case Operation::minimum:
      case Operation::maximum:
        return apply(tree->operation,
                     items_of(operands.size() == 1 ? operands[0] : make_node(Operation::list, operands)));
      default: return apply(tree->operation, operands);
    }
  }

  /// A `bool` with the tree's truth.
  std::string test(const Tree& tree) {
    const bool is_and = tree->operation == Operation::logical_and;
    if (is_and || tree->operation == Operation::logical_or) {
      return formatted("({} {} {})", test(tree->operands[0]), is_and ? "&&" : "||", test(tree->operands[1]));
    }
    return is_test(*tree) ? value(tree) : call("truth", {value(tree)});
  }

  std::string logical_value(const Node& node) {
    const std::string left = value(node.operands[0]);
    const std::string right = value(node.operands[1]);
    const std::string condition = test(node.operands[0]);
    return node.operation == Operation::logical_or ? choose(condition, left, right) : choose(condition, right, left);
  }

  std::string index(const Tree& list, const Tree& position) {
    // `table[row][column]` is `[each[column] for each in table][row]`, which needs no list as a value.
    if (list->operation == Operation::index) {
      std::vector<Tree> rows = items_of(list->operands[0]);
      for (Tree& row : rows) row = make_node(Operation::index, {row, position});
      return index(make_node(Operation::list, std::move(rows)), list->operands[1]);
    }
    const std::vector<Tree> items = items_of(list);
    if (items.empty()) throw InputError("an empty list has no items");
    return call("item_at", {value(position), values(items)});
  }

  std::string member(const Tree& item, const std::vector<Tree>& items) {
    return items.empty() ? "false" : call("is_among", {value(item), values(items)});
  }

  std::string apply(Operation operation, const std::vector<Tree>& operands) {
    const std::string_view function = function_for(operation);
    if (operands.empty()) throw InputError("an empty list has no minimum or maximum");
    for (const Tree& operand : operands) {
      if (operation != Operation::equal && std::holds_alternative<std::string>(operand->value)) {
        throw InputError("in C++ a string can only be compared with ==, != and in");
      }
    }
    return call(function, {values(operands)});
  }

  std::string values(const std::vector<Tree>& trees) {
    std::vector<std::string> codes;
    codes.reserve(trees.size());
    for (const Tree& tree : trees) codes.push_back(value(tree));
    return join(codes, ", ");
  }

  std::function<std::string(const std::string&)> code_for_;
  std::size_t terms_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::string generate_cpp(const Tree& tree, const std::function<std::string(const std::string&)>& code_for) {
  return Generator(code_for).value(tree);
}

}  // namespace rooftune::language
