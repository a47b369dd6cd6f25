#include "tuner/compile/leading_includes.h"

#include <algorithm>

#include "tuner/compile/directives.h"
#include "tuner/compile/toolkit.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

using Names = std::set<std::string, std::less<>>;

void collect_macros(const Path& header, std::set<Path>& visited, Names& macros) {
  if (!visited.insert(header.lexically_normal()).second) return;
  const std::string content = read_file(header);
  for (std::string_view text = content; !text.empty();) {
    const Directive directive = take_line(text);
    if (directive.word == "include") {
      const Path beside = header.parent_path() / directive.operand;
      std::error_code missing;
      const auto next = is_regular_file(beside, missing) ? beside : toolkit_header(std::string(directive.operand));
      if (next) collect_macros(*next, visited, macros);
    } else if (directive.word == "define" || directive.word == "undef") {
      macros.emplace(directive.operand);
    } else if (directive.word.starts_with("if") || directive.word.starts_with("elif")) {
      std::set<std::string_view> tested;
      collect_identifiers(directive.rest, tested);
      for (const std::string_view name : tested) macros.emplace(name);
    }
  }
}

/// Whether the header, or one that it includes, could test or define the macro.
bool concerns(const Path& header, std::string_view macro) {
  // The host's headers, which are not read here, take their settings from these.
  if (macro.starts_with('_') || macro == "NDEBUG") return true;
  static std::map<Path, Names> macros_by_header;
  if (!macros_by_header.contains(header)) {
    std::set<Path> visited;
    collect_macros(header, visited, macros_by_header[header]);
  }
  return macros_by_header[header].contains(macro);
}

class Scanner {
 public:
  Scanner(const Sources& sources, const std::vector<std::string>& macros)
      : sources_(&sources), defined_(macros.begin(), macros.end()) {}

  /// False if something in the file ended the leading includes.
  bool scan(const std::string& file) {
    if (!visited_.insert(file).second) return true;
    std::string_view text = sources_->files.at(file);
    skip_guard(text);
    for (int conditions = 0;;) {
      const auto [word, operand, rest] = take_directive(text);
      if (word == "end") return true;
      if (word == "define" || word == "undef") {
        defined_.emplace(operand);
      } else if (word.starts_with("if")) {
        ++conditions;
      } else if (word == "endif") {
        conditions = std::max(0, conditions - 1);
      } else if (word == "include") {
        if (conditions > 0 || !include(std::string(operand))) return false;
      } else if (word.empty() || (conditions == 0 && operand != "once")) {
        return false;
      }
    }
  }

  [[nodiscard]] const std::string& lines() const { return lines_; }

 private:
  /// Also skips the `#line` that each file of a snapshot starts with.
  void skip_guard(std::string_view& text) const {
    take_line(text);
    std::string_view rest = text;
    const Directive test = take_directive(rest);
    std::string_view after = rest;
    const Directive definition = take_directive(after);
    const bool is_guard = test.word == "ifndef" && definition.word == "define" && test.operand == definition.operand;
    if (is_guard && !defined_.contains(test.operand)) text = rest;
  }

  bool include(const std::string& name) {
    if (sources_->files.contains(name)) return scan(name);
    const std::optional<Path> header = toolkit_header(name);
    if (!header) return true;  // A standard header stays where it is.
    if (std::ranges::any_of(defined_, [&](const std::string& macro) { return concerns(*header, macro); })) return false;
    lines_ += formatted("#include <{}>\n", name);
    return true;
  }

  const Sources* sources_;
  Names defined_;
  std::set<std::string> visited_;
  std::string lines_;
};

}  // namespace

std::string leading_includes(const Sources& sources, const std::vector<std::string>& macros) {
  Scanner scanner(sources, macros);
  scanner.scan(sources.entry);
  return scanner.lines();
}

}  // namespace rooftune
