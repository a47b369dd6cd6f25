#include "tuner/output/cpp_text.h"

#include <algorithm>
#include <array>

#include "tuner/spec/spec_names.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

std::string_view without_final_spaces(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

/// A final backslash joins the next line to this one, and compilers warn of its trigraph.
bool continues_line(std::string_view text) {
  return without_final_spaces(text).ends_with('\\') || without_final_spaces(text).ends_with("?\?/");
}

/// Whether `code` has a comment, a raw string, or a quote that it does not close.
bool swallows_what_follows(std::string_view code) {
  char quote = 0;
  for (std::size_t index = 0; index < code.size(); ++index) {
    const std::string_view rest = code.substr(index);
    if (quote != 0) {
      if (rest.front() == '\\') ++index;
      if (rest.front() == quote) quote = 0;
    } else if (rest.front() == '"' || rest.front() == '\'') {
      quote = rest.front();
    } else if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("R\"")) {
      return true;
    }
  }
  return quote != 0;
}

/// A compiler replaces it or warns of it, depending on its flags.
bool has_trigraph(std::string_view code) {
  return std::ranges::any_of(std::string_view("=/'()!<>-"),
                             [&](char last) { return code.find(std::string("??") + last) != std::string_view::npos; });
}

/// Unicode's marks that reorder text make code look like something else, and compilers warn of them even in comments.
std::string without_reordering(std::string text) {
  for (const unsigned mark : {0x202AU, 0x202BU, 0x202CU, 0x202DU, 0x202EU, 0x2066U, 0x2067U, 0x2068U, 0x2069U}) {
    const std::string bytes{'\xE2', static_cast<char>(0x80U | ((mark >> 6U) & 0x3FU)),
                            static_cast<char>(0x80U | (mark & 0x3FU))};
    for (std::size_t at = text.find(bytes); at != std::string::npos; at = text.find(bytes, at)) {
      text.replace(at, bytes.size(), formatted("<U+{:X}>", mark));
    }
  }
  return text;
}

void check_identifier(const std::string& name) {
  if (is_identifier(name)) return;
  throw InputError("\"{}\" cannot be a name in a C++ header: use ASCII letters, digits and underscores",
                   one_line(name));
}

}  // namespace

std::string comment_line(const std::string& text, const std::string& indent) {
  const std::string line = "// " + without_reordering(one_line(text));
  return formatted("{}{}{}\n", indent, without_final_spaces(line), continues_line(line) ? " ." : "");
}

std::string cpp_name(const std::string& name, std::initializer_list<std::string_view> taken) {
  check_identifier(name);
  // Macros of the compiler, unless the standard is strict, and of the C library.
  constexpr std::array<std::string_view, 5> macros{"linux", "unix", "errno", "EOF", "NULL"};
  const bool is_taken = std::ranges::count(macros, name) + std::ranges::count(taken, name) > 0;
  return is_taken || !reader::is_usable_name(name) ? name + "_" : name;
}

void check_distinct(std::vector<std::string> names, const std::string& what) {
  std::ranges::sort(names);
  if (const auto repeated = std::ranges::adjacent_find(names); repeated != names.end()) {
    throw InputError("{} would be called \"{}\" in the header: rename one, or leave it out", what, *repeated);
  }
}

std::string define_line(const std::string& name, const std::string& value) {
  check_identifier(name);
  if (without_reordering(one_line(value)) != value || continues_line(value) || has_trigraph(value) ||
      swallows_what_follows(value)) {
    throw InputError(
        "the macro {} cannot be exported with the value `{}`: remove any line break, comment, open quote, raw "
        "string, trigraph or final backslash",
        name, one_line(value));
  }
  return formatted("#define {} {}\n", name, value);
}

std::string initializer_text(const Assignment& values, const std::string& indent) {
  std::string lines;
  for (const auto& [name, value] : values)
    lines += formatted("{}    {},{}", indent, to_constant(value), comment_line(name, "  "));
  return lines.empty() ? "{}" : "{\n" + lines + indent + "}";
}

}  // namespace rooftune
