#include "tuner/compile/directives.h"

#include <algorithm>

namespace rooftune {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view from(std::string_view text, std::size_t start) { return text.substr(std::min(start, text.size())); }

}  // namespace

Directive take_line(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != none && end > 0 && text[end - 1] == '\\') end = text.find('\n', end + 1);
  std::string_view line = text.substr(0, end);
  text = from(text, line.size() + 1);
  line = from(line, line.find_first_not_of(" \t"));
  if (!line.starts_with('#')) return {};
  line = from(line, line.find_first_not_of("# \t"));
  const std::string_view word = line.substr(0, line.find_first_of(" \t(!<\""));
  const std::string_view operand = from(line, line.find_first_not_of(" \t<\"", word.size()));
  return {
      .word = word, .operand = operand.substr(0, operand.find_first_of(" \t(>\"")), .rest = from(line, word.size())};
}

Directive take_directive(std::string_view& text) {
  while (true) {
    text = from(text, text.find_first_not_of(" \t\n"));
    if (text.starts_with("//")) {
      take_line(text);
    } else if (text.starts_with("/*") && text.find("*/", 2) != none) {
      text = from(text, text.find("*/", 2) + 2);
    } else {
      break;
    }
  }
  if (text.empty()) return {.word = "end"};
  const Directive directive = take_line(text);
  const std::size_t comment = directive.rest.rfind("/*");
  return comment != none && directive.rest.find("*/", comment) == none ? Directive{} : directive;
}

}  // namespace rooftune
