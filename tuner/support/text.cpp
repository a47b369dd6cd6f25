#include "tuner/support/text.h"

#include <algorithm>
#include <cctype>

#include "tuner/support/spelling.h"

namespace rooftune {
namespace {

bool is_word_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

}  // namespace

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
  if (candidates.empty()) return "";
  const auto distance = [&](const std::string& other) { return edit_distance(name, other); };
  const std::string& nearest = *std::ranges::min_element(candidates, {}, distance);
  const std::size_t allowed = name.size() <= 3 ? 1 : std::max<std::size_t>(2, name.size() / 3);
  if (distance(nearest) <= allowed) return formatted(" (did you mean \"{}\"?)", nearest);
  return formatted(" (expected one of: {})", join(candidates, ", "));
}

bool is_identifier(std::string_view text) {
  return !text.empty() && (text.front() < '0' || text.front() > '9') && std::ranges::all_of(text, is_word_letter);
}

void collect_identifiers(std::string_view text, std::set<std::string_view>& identifiers) {
  while (!text.empty()) {
    const std::size_t length = std::ranges::find_if_not(text, is_word_letter) - text.begin();
    if (length > 0) identifiers.insert(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return lower;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return is_word_letter(letter) || std::string_view("-+=.,/:@%").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < ' ' || code > '~') {
      literal += formatted("\\{:03o}", code);
    } else {
      if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
      literal += letter;
    }
  }
  return literal + "\"";
}

std::string one_line(std::string_view text) {
  std::string line;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    line += std::iscntrl(code) != 0 ? formatted("\\x{:02x}", code) : std::string(1, letter);
  }
  return line;
}

std::string duration_text(double seconds) {
  if (seconds >= 0.99995) return formatted("{:#.4g} s", seconds);
  if (seconds >= 0.99995e-3) return formatted("{:#.4g} ms", seconds * 1e3);
  if (seconds >= 0.99995e-6) return formatted("{:#.4g} us", seconds * 1e6);
  return formatted("{:#.4g} ns", seconds * 1e9);
}

}  // namespace rooftune
