// The names of problems, and the choice among them.
#include <cctype>
#include <sstream>

#include "tuner/spec/planning_parts.h"
#include "tuner/spec/spec_names.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

/// Letters that tell a field's value from its others. The store keeps results by the problem's name.
std::string name_part(const std::string& field, const Scalar& value) {
  if (const auto* boolean = std::get_if<bool>(&value)) return *boolean ? field : "no_" + field;
  std::string text = to_text(value);
  if (!std::holds_alternative<std::string>(value)) {
    std::ranges::replace(text, '.', 'p');
    std::ranges::replace(text, '-', 'm');
    std::erase(text, '+');
    return field + text;
  }
  if (is_identifier(text)) return text;
  if (is_identifier(field + text)) return field + text;
  constexpr std::size_t digest_letters = 6;
  const std::string mark = digest({text}).substr(0, digest_letters);
  std::erase_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return formatted("{}_{}{}", field, text, mark);
}

/// `text` as a value for a field whose value is `old` so far.
Scalar parse_override(const std::string& text, const Scalar& old, const std::string& origin) {
  if (std::holds_alternative<std::string>(old)) return text;
  if (std::holds_alternative<bool>(old)) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") throw InputError("{}: expected true or false", origin);
    return word == "true";
  }
  const Expression expression = Expression::parse(text, origin);
  if (!expression.names().empty()) throw InputError("{}: expected a number, such as 4096 or 2**12", origin);
  const double number = expression.evaluate_number({});
  if (std::holds_alternative<double>(old)) return number;
  const Scalar exact = expression.evaluate({});
  return std::holds_alternative<std::int64_t>(exact) ? exact : reader::simplest_number(number);
}

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

void apply_override(const std::string& setting, const Spec& spec, Assignment& fields) {
  const std::string origin = "--problem " + one_line(setting);
  const std::size_t equals = setting.find('=');
  const std::string name = trimmed(setting.substr(0, equals));
  const auto field = fields.find(name);
  if (field == fields.end()) {
    throw InputError(R"({}: {} has no field "{}"{})", origin, spec.name, one_line(name),
                     suggestion(name, spec.field_names));
  }
  field->second = parse_override(trimmed(setting.substr(equals + 1)), field->second, origin);
}

Problem with_fields(const Problem& base, const Assignment& fields, const Spec& spec) {
  if (fields == base.fields) return base;
  const auto same = std::ranges::find(spec.problems, fields, &Problem::fields);
  if (same != spec.problems.end()) return *same;
  Problem problem{planner::name_from_fields(spec, fields), fields, base.data};
  while (find_named(spec.problems, problem.name) != nullptr) problem.name += "_custom";
  return problem;
}

Problem select_problem(const Spec& spec, const std::string& option) {
  const Problem* base = nullptr;
  std::vector<std::string> overrides;
  std::istringstream parts(option + ",");
  for (std::string part; std::getline(parts, part, ',');) {
    if (part.find('=') != std::string::npos) {
      overrides.push_back(part);
      continue;
    }
    if (base != nullptr) {
      throw InputError("--problem {}: has more than one name (give --problem once for each)", one_line(option));
    }
    const std::string name = trimmed(part);
    base = find_named(spec.problems, name);
    if (base == nullptr) {
      throw InputError(R"(--problem: {} has no problem "{}"{})", spec.name, one_line(name),
                       suggestion(name, names_in(spec.problems)));
    }
  }
  if (base == nullptr) base = &spec.problems.front();
  Assignment fields = base->fields;
  for (const std::string& setting : overrides) apply_override(setting, spec, fields);
  return with_fields(*base, fields, spec);
}

}  // namespace

std::string planner::name_from_fields(const Spec& spec, const Assignment& fields) {
  if (fields.empty()) return "default_problem";
  std::vector<std::string> parts;
  parts.reserve(spec.field_names.size());
  for (const std::string& field : spec.field_names) parts.push_back(name_part(field, fields.at(field)));
  const std::string name = join(parts, "_");
  return reader::is_usable_name(name) ? name : name + "_problem";
}

std::vector<Problem> select_problems(const Spec& spec, const std::vector<std::string>& options) {
  if (options.empty()) return spec.problems;
  std::vector<Problem> problems;
  for (const std::string& option : options) {
    Problem problem = select_problem(spec, option);
    if (find_named(problems, problem.name) == nullptr) problems.push_back(std::move(problem));
  }
  return problems;
}

}  // namespace rooftune
