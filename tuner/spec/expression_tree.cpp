#include "tuner/spec/expression_tree.h"

#include <algorithm>
#include <utility>

#include "tuner/support/errors.h"
#include "tuner/support/limits.h"

namespace rooftune::language {
namespace {

void collect_names(const Node& node, std::set<std::string>& names) {
  if (node.operation == Operation::name) names.insert(node.name);
  for (const Tree& operand : node.operands) collect_names(*operand, names);
}

}  // namespace

void check_depth(std::size_t depth) {
  if (depth > limits::expression_depth)
    throw InputError("more than {} levels of nesting; simplify it", limits::expression_depth);
}

Tree make_node(Operation operation, std::vector<Tree> operands, std::string name) {
  Node node{.operation = operation, .operands = std::move(operands), .name = std::move(name)};
  for (const Tree& operand : node.operands) {
    node.size += operand->size;
    node.depth = std::max(node.depth, operand->depth + 1);
  }
  check_depth(node.depth);
  if (node.size > limits::expression_terms)
    throw InputError("more than {} terms once written out; simplify it", limits::expression_terms);
  return std::make_shared<const Node>(std::move(node));
}

Tree make_literal(Scalar value) { return std::make_shared<const Node>(Node{.value = std::move(value)}); }

Tree replace_terms(const Tree& tree, const std::function<Tree(const Node&)>& replacement) {
  if (Tree replaced = replacement(*tree)) return replaced;
  std::vector<Tree> operands = tree->operands;
  for (Tree& operand : operands) operand = replace_terms(operand, replacement);
  return operands == tree->operands ? tree : make_node(tree->operation, std::move(operands), tree->name);
}

Tree replace_names(const Tree& tree, const std::function<Tree(const std::string&)>& replacement) {
  return replace_terms(
      tree, [&](const Node& term) { return term.operation == Operation::name ? replacement(term.name) : nullptr; });
}

std::set<std::string> names_read(const Node& node) {
  std::set<std::string> names;
  collect_names(node, names);
  return names;
}

}  // namespace rooftune::language
