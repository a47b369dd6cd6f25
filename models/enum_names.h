// Names for enumerations. An enumeration opts in with an `enum_names` overload that lists them in order.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace rooftune {

template <class Enum>
concept NamedEnum = requires(Enum value) { enum_names(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  const auto names = enum_names(Enum{});
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (name == names.at(index)) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace rooftune
