#include "tuner/spec/spec_node.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rooftune::reader {

std::string Node::origin() const { return one_line(field_.empty() ? file_ : file_ + ": " + field_); }

void Node::fail_expecting(std::string_view expected) const {
  if (is_object()) fail("expected {}, not an object", expected);
  fail("expected {}, not {}", expected, is_list() ? "a list" : value_->dump());
}

void Node::allow_keys(const std::vector<std::string>& keys) const {
  for (const Node& entry : members()) {
    if (std::ranges::count(keys, entry.key_) == 0) entry.fail("unknown key{}", suggestion(entry.key_, keys));
  }
}

Node Node::at(const std::string& key) const {
  std::optional<Node> found = find(key);
  if (!found) fail(R"(the key "{}" is missing (see docs/spec.md))", key);
  return std::move(*found);
}

std::optional<Node> Node::find(const std::string& key) const {
  if (!is_object()) fail_expecting("an object in { }");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return member(*found, key);
}

std::vector<Node> Node::members() const {
  if (!is_object()) fail_expecting("an object in { }");
  std::vector<Node> nodes;
  for (const auto& entry : value_->items()) nodes.push_back(member(entry.value(), entry.key()));
  return nodes;
}

std::vector<Node> Node::items() const {
  if (!is_list()) fail_expecting("a list in [ ]");
  std::vector<Node> nodes;
  for (const Document& item : *value_) nodes.push_back(child(item, "", formatted("{}[{}]", field_, nodes.size())));
  return nodes;
}

std::vector<Node> Node::members_of(const std::string& key) const {
  const auto found = find(key);
  return found ? found->members() : std::vector<Node>();
}

std::vector<Node> Node::items_of(const std::string& key) const {
  const auto found = find(key);
  return found ? found->items() : std::vector<Node>();
}

std::string Node::text() const {
  if (!is_text()) fail_expecting("a string");
  auto content = value_->get<std::string>();
  if (content.find('\0') != std::string::npos) fail("has a null character (remove it)");
  return content;
}

bool Node::boolean() const {
  if (!is_boolean()) fail_expecting("true or false");
  return value_->get<bool>();
}

Scalar Node::scalar() const {
  if (is_boolean()) return boolean();
  if (is_text()) return text();
  if (!is_number()) fail_expecting("a number, a boolean or a string");
  if (value_->is_number_float()) return simplest_number(value_->get<double>());
  if (value_->is_number_unsigned() && !std::in_range<std::int64_t>(value_->get<std::uint64_t>())) {
    fail("{} is too large (integers are below 2**63)", value_->dump());
  }
  return value_->get<std::int64_t>();
}

std::vector<Scalar> Node::scalars() const {
  std::vector<Scalar> values;
  for (const Node& item : items()) values.push_back(item.scalar());
  return values;
}

std::string Node::one_of(const std::vector<std::string>& choices) const {
  std::string choice = text();
  if (std::ranges::count(choices, choice) == 0) fail(R"(unknown value "{}"{})", choice, suggestion(choice, choices));
  return choice;
}

Node Node::child(const Document& value, std::string key, std::string field) const {
  Node node(value, file_);
  node.key_ = std::move(key);
  node.field_ = std::move(field);
  return node;
}

Node Node::member(const Document& value, const std::string& key) const {
  return child(value, key, field_.empty() ? key : field_ + "." + key);
}

Scalar simplest_number(double number) {
  constexpr double largest_exact = 0x1p53;
  if (std::trunc(number) == number && std::abs(number) <= largest_exact) return static_cast<std::int64_t>(number);
  return number;
}

}  // namespace rooftune::reader
