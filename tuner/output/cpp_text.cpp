#include "tuner/output/cpp_text.h"

#include <algorithm>

#include "tuner/support/errors.h"

namespace rooftune {
namespace {

/// Up to C++20, with the macros that GCC and the C library define in lower case.
constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int"
    " long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile"
    " wchar_t while xor xor_eq errno linux unix ";

std::string_view without_final_spaces(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

/// A final backslash joins the next line to this one, and compilers warn of its trigraph.
bool continues_line(std::string_view text) {
  return without_final_spaces(text).ends_with('\\') || without_final_spaces(text).ends_with("?\?/");
}

/// Whether `code` has a comment, or a quote that it does not close.
bool swallows_what_follows(std::string_view code) {
  char quote = 0;
  for (std::size_t index = 0; index < code.size(); ++index) {
    const std::string_view rest = code.substr(index);
    if (quote != 0) {
      if (rest.front() == '\\') ++index;
      if (rest.front() == quote) quote = 0;
    } else if (rest.front() == '"' || rest.front() == '\'') {
      quote = rest.front();
    } else if (rest.starts_with("//") || rest.starts_with("/*")) {
      return true;
    }
  }
  return quote != 0;
}

void check_identifier(const std::string& name) {
  if (is_identifier(name)) return;
  throw InputError("\"{}\" cannot be a name in a C++ header: use ASCII letters, digits and underscores",
                   one_line(name));
}

}  // namespace

std::string comment_line(const std::string& text, const std::string& indent) {
  const std::string line = "// " + one_line(text);
  return formatted("{}{}{}\n", indent, without_final_spaces(line), continues_line(line) ? " ." : "");
}

std::string cpp_name(const std::string& name, std::initializer_list<std::string_view> taken) {
  check_identifier(name);
  const bool is_keyword = keywords.find(" " + name + " ") != std::string_view::npos;
  return is_keyword || std::ranges::find(taken, name) != taken.end() ? name + "_" : name;
}

std::string knob_member(const std::string& knob) { return cpp_name(knob, {"Config"}); }

void check_distinct(std::vector<std::string> names, const std::string& what) {
  std::ranges::sort(names);
  if (const auto repeated = std::ranges::adjacent_find(names); repeated != names.end()) {
    throw InputError("{} would be called \"{}\" in the header: rename one, or leave it out", what, *repeated);
  }
}

std::string define_line(const std::string& name, const std::string& value) {
  check_identifier(name);
  if (one_line(value) != value || continues_line(value) || swallows_what_follows(value)) {
    throw InputError(
        "the macro {} cannot be exported with the value `{}`: remove any line break, comment, open quote or final "
        "backslash",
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
