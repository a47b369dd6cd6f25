// The top level of a T1 file: its knobs, conditions and budget.
#include <algorithm>
#include <cmath>
#include <set>

#include "tuner/spec/planning_parts.h"
#include "tuner/spec/t1_reader.h"

namespace rooftune::reader {
namespace {

/// Files write null for what they leave out.
void drop_nulls(Document& value) {
  for (auto item = value.begin(); value.is_structured() && item != value.end();) {
    drop_nulls(*item);
    item = item->is_null() && value.is_object() ? value.erase(item) : std::next(item);
  }
}

std::vector<Scalar> read_values(const Node& parameter, const T1Names& names, const Spec& spec) {
  const Node node = parameter.at("Values");
  std::vector<Scalar> values;
  if (node.is_text()) {
    values = names.without_knobs(node).evaluate_list({});
  } else {
    values = node.is_list() ? node.scalars() : std::vector{node.scalar()};
  }
  check_knob_values(node, values, spec);
  std::set<Scalar> seen;
  std::erase_if(values, [&](const Scalar& value) { return !seen.insert(value).second; });
  for (const Scalar& value : values) require_one_line(to_text(value), node.origin());
  return values;
}

void read_parameter(const Node& parameter, const T1Names& names, Spec& spec) {
  const Node name = parameter.at("Name");
  Knob knob{
      .name = usable_name(name, name.text()), .values = read_values(parameter, names, spec), .macro = name.text()};
  if (find_named(spec.knobs, knob.name) != nullptr) name.fail(R"("{}" is listed twice (remove one))", knob.name);
  for (const Node& given : one_or_more(parameter, "Default")) {
    const std::optional<std::uint32_t> index = value_index(knob, given.scalar());
    knob.default_index = index.value_or(0);
    if (index || knob.values.size() == 1) continue;
    spec.notes.push_back(formatted("{}: {} is not among the values, so the default is {}", given.origin(),
                                   one_line(to_text(given.scalar())), one_line(to_text(knob.values.front()))));
  }
  spec.knobs.push_back(std::move(knob));
}

Budget read_budget(const Node& root, const T1Names& names) {
  constexpr double most_trials = 1e15;
  Budget budget;
  for (const Node& limit : one_or_more(root, "Budget")) {
    const Node value = limit.at("BudgetValue");
    const double amount = names.without_knobs(value).evaluate_number({});
    if (amount <= 0) value.fail_expecting("a positive number");
    const std::string type = limit.at("Type").one_of({"ConfigurationCount", "ConfigurationFraction", "TuningDuration"});
    if (type == "ConfigurationCount") {
      budget.trials = static_cast<std::uint64_t>(std::ceil(std::min(amount, most_trials)));
    } else if (type == "ConfigurationFraction") {
      budget.share_of_space = std::min(amount, 1.0);
    } else {
      budget.seconds = amount;
    }
  }
  return budget;
}

}  // namespace

void read_t1(Document document, Spec& spec) {
  drop_nulls(document);
  const Node root(document, spec.label);
  check_t1_keys(root);
  // "BenchmarkName" is often a leftover from the file that this one was copied from.
  spec.name = usable_name_like(spec.path.stem());
  spec.is_t1 = true;
  spec.problems.push_back({.name = planner::name_from_fields(spec, {})});
  const T1Names names(root, spec.knobs);
  const Node space = root.at("ConfigurationSpace");
  for (const Node& parameter : space.at("TuningParameters").items()) read_parameter(parameter, names, spec);
  for (const Node& condition : space.items_of("Conditions")) {
    spec.conditions.push_back(names.expression(condition.is_object() ? condition.at("Expression") : condition));
  }
  spec.budget = read_budget(root, names);
  try {
    read_t1_kernel(root.at("KernelSpecification"), names, spec);
    name_launches(spec);
    check_plans(spec);
  } catch (const InputError& error) {
    spec.obstacle = error.what();
  }
}

}  // namespace rooftune::reader
