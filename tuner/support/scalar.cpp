#include "tuner/support/scalar.h"

#include <limits>
#include <utility>

#include "tuner/support/text.h"

namespace rooftune {
namespace {

const char* constant_type(const Scalar& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    return std::in_range<int>(*integer) ? "int" : "long long";
  }
  if (std::holds_alternative<bool>(value)) return "bool";
  return std::holds_alternative<double>(value) ? "double" : "::rooftune::Choice";
}

}  // namespace

std::string to_text(const Scalar& value) {
  return std::visit([](const auto& held) { return formatted("{}", held); }, value);
}

std::string to_text(const Assignment& values) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values) parts.push_back(name + "=" + to_text(value));
  return one_line(join(parts, " "));
}

std::string to_constant(const Scalar& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return formatted("::rooftune::choice({})", string_literal(*text));
  }
  if (value == Scalar(std::numeric_limits<std::int64_t>::min())) return "(-9223372036854775807LL - 1)";
  std::string constant = to_text(value);
  if (std::holds_alternative<double>(value) && constant.find_first_of(".e") == std::string::npos) constant += ".0";
  return constant;
}

std::string config_members(const Assignment& knobs) {
  std::string members;
  for (const auto& [name, value] : knobs) {
    members += formatted("  static constexpr {} {} = {};\n", constant_type(value), name, to_constant(value));
  }
  return members;
}

}  // namespace rooftune
