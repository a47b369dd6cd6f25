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

/// False if the file has something that would outlast its namespace, or that does not belong in one.
bool add_file(Repeatable& repeatable, const std::string& name, const Sources& sources, const std::string& leading) {
  std::string& content = repeatable.files[name];
  bool is_once = false;
  for (std::string_view text = sources.files.at(name); !text.empty();) {
    const std::string_view before = text;
    const auto [word, operand, rest] = take_line(text);
    if (word == "define" && is_identifier(operand)) repeatable.macros.emplace(operand);
    if (word == "pragma" && operand == "pack") return false;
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
    // Each copy of a constant would have another place in the bank, and so its kernel other machine code.
    if (text.find("__constant__") != std::string::npos) return std::nullopt;
    if (!add_file(repeatable, name, sources, leading)) return std::nullopt;
  }
  return repeatable;
}

// NVRTC has no `#pragma push_macro`.
std::string enclose(const std::string& text, const std::string& name, const std::set<std::string>& macros) {
  std::string noting;
  std::string removing;
  for (const std::string& macro : macros) {
    noting += formatted("#ifdef {0}\n#define rooftune_had_{0}\n#endif\n", macro);
    removing += formatted("#ifndef rooftune_had_{0}\n#undef {0}\n#endif\n", macro);
  }
  return formatted("namespace {} {{\n{}{}{}}}\n", name, noting, text, removing);
}

}  // namespace rooftune
