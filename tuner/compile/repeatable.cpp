#include "tuner/compile/repeatable.h"

#include "tuner/compile/directives.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

/// With C linkage, a name would be the same in every namespace.
std::string without_c_linkage(std::string line) {
  constexpr std::string_view linkage = "extern \"C\"";
  const std::size_t found = line.find(linkage);
  return found == std::string::npos ? line : line.replace(found, linkage.size(), "extern \"C++\"");
}

void note_macro(Repeatable& repeatable, const Directive& directive, const Directive& previous) {
  if ((directive.word != "define" && directive.word != "undef") || !is_identifier(directive.operand)) return;
  repeatable.macros.emplace(directive.operand);
  const bool is_default = previous.word == "ifndef" && previous.operand == directive.operand;
  if (!is_default) repeatable.overridden.emplace(directive.operand);
}

/// False if the file has something that would outlast its namespace, or that does not belong in one.
bool add_file(Repeatable& repeatable, const std::string& name, const Sources& sources, const std::string& leading) {
  std::string& content = repeatable.files[name];
  bool is_once = false;
  Directive previous;
  for (std::string_view text = sources.files.at(name); !text.empty();) {
    const std::string_view before = text;
    const Directive directive = take_line(text);
    note_macro(repeatable, directive, previous);
    const auto [word, operand, rest] = directive;
    if (!word.empty()) previous = directive;
    if (word == "pragma" && (operand == "pack" || operand.ends_with("_macro"))) return false;
    if (word == "include" && !sources.files.contains(std::string(operand)) &&
        leading.find(formatted("<{}>", operand)) == std::string::npos) {
      return false;
    }
    const bool says_once = word == "pragma" && operand == "once";
    content += says_once ? "\n" : without_c_linkage(std::string(before.substr(0, before.size() - text.size())));
    is_once = is_once || says_once;
  }
  if (is_once) {
    const std::string guard = "rooftune_once_" + Path(name).stem().string();
    content = formatted("#ifndef {0}\n#define {0}\n{1}#endif\n", guard, content);
    repeatable.macros.insert(guard);
  }
  return true;
}

}  // namespace

std::optional<Repeatable> make_repeatable(const Sources& sources, const std::string& leading) {
  Repeatable repeatable;
  for (const auto& [name, text] : sources.files) {
    // Each copy of a constant would have another place in the bank, and a pasted name is one that nobody looks up.
    for (const char* obstacle : {"__constant__", "__COUNTER__", "##"}) {
      if (text.find(obstacle) != std::string::npos) return std::nullopt;
    }
    if (!add_file(repeatable, name, sources, leading)) return std::nullopt;
  }
  return repeatable;
}

// NVRTC has no `#pragma push_macro`, so a macro can be removed but not restored.
std::string enclose(const std::string& text, const std::string& name, const Repeatable& source) {
  std::string before;
  std::string after;
  for (const std::string& macro : source.overridden)
    before += formatted("#ifdef {}\nstatic_assert(false, \"\");\n#endif\n", macro);
  for (const std::string& macro : source.macros) {
    before += formatted("#ifdef {0}\n#define rooftune_had_{0}\n#endif\n", macro);
    after += formatted("#ifndef rooftune_had_{0}\n#undef {0}\n#endif\n", macro);
  }
  return formatted("namespace {} {{\n{}{}{}}}\n", name, before, text, after);
}

}  // namespace rooftune
