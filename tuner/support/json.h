// JSON for the types that every edge shares: named enumerations, optionals and scalars.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "models/enum_names.h"
#include "tuner/support/errors.h"
#include "tuner/support/scalar.h"

namespace rooftune {

/// Keys are sorted, so equal values have equal text.
using Json = nlohmann::json;

}  // namespace rooftune

template <rooftune::NamedEnum Enum>
struct nlohmann::adl_serializer<Enum> {
  static void to_json(json& node, Enum value) { node = rooftune::name_of(value); }
  static void from_json(const json& node, Enum& value) {
    const auto named = rooftune::enum_named<Enum>(node.get_ref<const std::string&>());
    if (!named) throw rooftune::InputError("unknown value {}", node.dump());
    value = *named;
  }
};

template <class Held>
struct nlohmann::adl_serializer<std::optional<Held>> {
  static void to_json(json& node, const std::optional<Held>& value) { node = value ? json(*value) : json(); }
  static void from_json(const json& node, std::optional<Held>& value) {
    value = node.is_null() ? std::nullopt : std::optional(node.get<Held>());
  }
};

template <>
struct nlohmann::adl_serializer<rooftune::Scalar> {
  static void to_json(json& node, const rooftune::Scalar& value) {
    std::visit([&](const auto& held) { node = held; }, value);
  }
  static void from_json(const json& node, rooftune::Scalar& value) {
    if (node.is_boolean()) {
      value = node.get<bool>();
    } else if (node.is_number_integer()) {
      value = node.get<std::int64_t>();
    } else if (node.is_number()) {
      value = node.get<double>();
    } else {
      value = node.get<std::string>();
    }
  }
};
