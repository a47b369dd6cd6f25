// A spec's `problems`.
#include "tuner/spec/planning_parts.h"
#include "tuner/spec/spec_reader.h"
#include "tuner/support/spelling.h"

namespace rooftune::reader {
namespace {

/// Whether a string under `node` has this word.
bool mentions(const Node& node, const std::string& word) {
  if (node.is_list() || node.is_object()) {
    return std::ranges::any_of(node.is_list() ? node.items() : node.members(),
                               [&](const Node& part) { return mentions(part, word); });
  }
  const std::string text = node.is_text() ? node.text() : "";
  std::set<std::string_view> words;
  collect_identifiers(text, words);
  return words.contains(word);
}

/// Any key may be a field, but one that nothing reads and that is nearly a special key was meant as that.
void check_spelling(const Node& field, const Node& problem, const Node& root) {
  const std::string special = field.is_list() ? "data" : "name";
  if (!(field.is_text() || field.is_list()) || !is_slip(field.key(), special) || problem.find(special)) return;
  if (!mentions(root, field.key())) field.fail(R"(nothing reads this field (did you mean "{}"?))", special);
}

void declare_fields(const Node& first, const Node& root, Names& names, Spec& spec) {
  for (const Node& field : first.members()) {
    if (field.key() == "name" || field.key() == "data") continue;
    check_spelling(field, first, root);
    names.declare(field, NameKind::field);
    spec.field_names.push_back(field.key());
  }
}

/// One field's value in each problem.
std::vector<Scalar> read_field(const std::vector<Node>& problems, const std::string& field) {
  std::vector<Scalar> values;
  for (const Node& problem : problems) {
    const auto value = problem.find(field);
    if (!value) problem.fail(R"(the field "{}" is missing (give each problem the same fields))", field);
    values.push_back(value->scalar());
    unify_types(*value, values);
  }
  return values;
}

std::vector<std::string> read_data_sets(const Node& problem, const Node& root) {
  std::vector<std::string> known;
  for (const Node& set : root.members_of("data")) known.push_back(set.key());
  std::vector<std::string> sets;
  for (const Node& set : problem.items_of("data")) {
    if (known.empty()) set.fail(R"(the spec has no data sets (define them under "data"))");
    sets.push_back(set.one_of(known));
  }
  return sets;
}

}  // namespace

void read_problems(const Node& root, Names& names, Spec& spec) {
  const std::vector<Node> nodes = root.items_of("problems");
  if (nodes.empty()) {
    if (const auto list = root.find("problems")) list->fail("is empty (list a problem, or remove the key)");
    spec.problems.push_back({.name = planner::name_from_fields(spec, {})});
    return;
  }
  declare_fields(nodes.front(), root, names, spec);
  std::vector<std::string> keys = spec.field_names;
  keys.insert(keys.end(), {"name", "data"});
  for (const Node& node : nodes) node.allow_keys(keys);

  std::map<std::string, std::vector<Scalar>> columns;
  for (const std::string& field : spec.field_names) columns[field] = read_field(nodes, field);
  for (const Node& node : nodes) {
    Problem problem{.data = read_data_sets(node, root)};
    for (const auto& [field, values] : columns) problem.fields[field] = values[spec.problems.size()];
    const auto name = node.find("name");
    problem.name = name ? usable_name(*name, name->text()) : planner::name_from_fields(spec, problem.fields);
    if (find_named(spec.problems, problem.name) != nullptr) {
      node.fail(R"(an earlier problem is called "{}" too (remove one, or give it another "name"))", problem.name);
    }
    spec.problems.push_back(std::move(problem));
  }
}

}  // namespace rooftune::reader
