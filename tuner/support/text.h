// Formatting and small text helpers.
#pragma once

#include <fmt/format.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rooftune {

/// `fmt::vformat`, compiled once.
std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

template <class... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern, fmt::make_format_args(arguments...));
}

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// ` (did you mean "block"?)` for a near miss; otherwise ` (expected one of: a, b)`, or nothing without candidates.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

/// The keys of a map, or the `name` members of a list.
template <class Items>
std::vector<std::string> names_in(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    if constexpr (requires { item.first; }) {
      names.push_back(item.first);
    } else {
      names.push_back(item.name);
    }
  }
  return names;
}

/// The item of a list that has this `name`, or null.
template <class Items>
auto find_named(Items& items, std::string_view name) -> decltype(&*items.begin()) {
  for (auto& item : items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

bool is_identifier(std::string_view text);

/// Adds the identifiers in `text`, those in comments included.
void collect_identifiers(std::string_view text, std::set<std::string_view>& identifiers);

std::string lower_case(std::string_view text);

/// `text` as one word of a POSIX shell command.
std::string shell_word(std::string_view text);

/// `text` as a C++ string literal in plain ASCII.
std::string string_literal(std::string_view text);

/// `text` with control characters written as escapes, so that it stays on one line and cannot drive a terminal.
std::string one_line(std::string_view text);

/// A time to four figures, such as "176.4 us".
std::string duration_text(double seconds);

}  // namespace rooftune
