// A spec's `knobs`, `where` and `defines`.
#include <algorithm>
#include <set>

#include "tuner/spec/spec_reader.h"
#include "tuner/support/limits.h"

namespace rooftune::reader {
namespace {

std::string value_text(const Scalar& value) {
  return std::holds_alternative<std::string>(value) ? formatted(R"("{}")", to_text(value)) : to_text(value);
}

void widen(Scalar& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) value = static_cast<double>(*integer);
}

bool is_double(const Scalar& value) { return std::holds_alternative<double>(value); }

std::vector<Scalar> read_values(const Node& node, const Names& names, const Spec& spec) {
  std::vector<Scalar> values;
  if (node.is_text()) {
    const Visibility visible = only_constants(R"(list every value, and rule some out with "where")");
    values = names.expression(node, visible).evaluate_list({});
  } else {
    values = node.scalars();
  }
  check_knob_values(node, values, spec);
  std::set<Scalar> seen;
  for (const Scalar& value : values) {
    if (!seen.insert(value).second) node.fail("{} is listed twice (remove one)", value_text(value));
  }
  return values;
}

std::size_t read_default(const Node& node, const std::vector<Scalar>& values) {
  Scalar value = node.scalar();
  if (is_double(values.front())) widen(value);
  const auto found = std::ranges::find(values, value);
  if (found == values.end()) node.fail(R"({} is not among the knob's "values" (add it there))", value_text(value));
  return found - values.begin();
}

void check_macro_name(const Node& node, const std::string& name, const Spec& spec) {
  if (!is_identifier(name)) node.fail(R"(the macro's name "{}" is not an identifier)", name);
  const auto earlier = std::ranges::find(spec.knobs, name, &Knob::macro);
  if (earlier != spec.knobs.end()) {
    node.fail(R"(the knob "{}" already sets the macro {} (remove or rename one))", earlier->name, name);
  }
}

std::string read_macro(const Node& node, const Knob& knob, const Spec& spec) {
  if (!node.is_text() && !node.is_boolean()) node.fail_expecting("true or a macro's name");
  if (node.is_boolean() && !node.boolean()) return "";
  std::string name = node.is_text() ? node.text() : knob.name;
  check_macro_name(node, name, spec);
  for (const Scalar& value : knob.values) require_one_line(to_text(value), node.origin());
  return name;
}

Knob read_knob(const Node& node, const Names& names, const Spec& spec) {
  if (!node.is_object()) node.fail_expecting(R"(an object such as {"values": [64, 128]})");
  node.allow_keys({"values", "default", "role", "when", "macro"});
  Knob knob{.name = node.key(), .values = read_values(node.at("values"), names, spec)};
  if (const auto role = node.find("role")) knob.role = role->named<Role>();
  if (const auto value = node.find("default")) knob.default_index = read_default(*value, knob.values);
  if (const auto macro = node.find("macro")) knob.macro = read_macro(*macro, knob, spec);
  if (const auto when = node.find("when")) knob.when = names.expression(*when);
  return knob;
}

/// The condition that holds a knob at its default. As a keyword, `default` is no name of the spec's.
Expression read_when(const Node& node, const Knob& knob, const Names& names) {
  const Expression when = names.expression(node);
  const Expression rule = Expression::parse(formatted("({}) or {} == default", when.text(), knob.name), node.origin());
  const Expression default_value = Expression::literal(knob.values[knob.default_index], node.origin());
  return names.inlined(rule.substitute({{"default", default_value}}));
}

TextTemplate read_define(const Node& node, const Names& names) {
  if (node.is_text()) return names.text(node);
  return {macro_text(node.scalar()), node.origin(), nullptr};
}

}  // namespace

void check_knob_values(const Node& node, std::vector<Scalar>& values, const Spec& spec) {
  if (spec.knobs.size() == limits::knobs)
    node.fail("there are more than {} knobs (make some constants)", limits::knobs);
  std::size_t total = values.size();
  for (const Knob& knob : spec.knobs) total += knob.values.size();
  if (total > limits::knob_values)
    node.fail("the knobs have more than {} values in all (take larger steps)", limits::knob_values);
  if (values.empty()) node.fail("is empty (list at least one value)");
  unify_types(node, values);
}

void unify_types(const Node& node, std::vector<Scalar>& values) {
  if (std::ranges::any_of(values, is_double)) std::ranges::for_each(values, widen);
  for (const Scalar& value : values) {
    if (value.index() == values.front().index()) continue;
    node.fail("{} and {} differ in type (use only numbers, only booleans or only strings)", value_text(values.front()),
              value_text(value));
  }
}

void read_knobs(const Node& root, const Names& names, Spec& spec) {
  for (const Node& condition : root.items_of("where")) spec.conditions.push_back(names.expression(condition));
  for (const Node& node : root.members_of("knobs")) {
    spec.knobs.push_back(read_knob(node, names, spec));
    if (const auto when = node.find("when")) spec.conditions.push_back(read_when(*when, spec.knobs.back(), names));
  }
  for (const Node& node : root.members_of("defines")) {
    check_macro_name(node, node.key(), spec);
    spec.defines.emplace(node.key(), read_define(node, names));
  }
}

}  // namespace rooftune::reader
