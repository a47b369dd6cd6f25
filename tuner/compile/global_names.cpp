#include "tuner/compile/global_names.h"

#include <algorithm>
#include <span>

#include "tuner/support/hash.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

/// The compiler gives up at 100 errors, and a keyword makes two.
constexpr std::size_t names_per_program = 64;

/// Has the compiler try them all, each as a file of its own, and keeps those that no message names.
std::string accepted_declarations(Program program, std::span<const std::string_view> names, const Build& build) {
  for (const std::string_view name : names) {
    program.text +=
        formatted("#ifndef {0}\n#line 1 \"using:{0}:\"\nnamespace rooftune_{0}_ {{ using ::{0}; }}\n#endif\n", name);
  }
  const std::string log = compile(program, build.precompiled_folder).log;
  std::string declarations;
  for (const std::string_view name : names) {
    if (log.find(formatted("using:{}:(1): error", name)) == std::string::npos)
      declarations += formatted("#ifndef {0}\nusing ::{0};\n#endif\n", name);
  }
  return declarations;
}

}  // namespace

const std::string& using_global_names(const Program& opening, const Build& build) {
  static std::map<std::string, std::string> known;
  const std::string key = digest({opening.text, join(opening.options, "\n"), build.sources.digest});
  if (known.contains(key)) return known[key];
  std::set<std::string_view> identifiers = identifiers_in(build.sources);
  // The error for one of these would spill over to the next name.
  for (const char* word : {"__attribute", "__attribute__", "__declspec", "_Pragma"}) identifiers.erase(word);
  const std::vector<std::string_view> names(identifiers.begin(), identifiers.end());
  std::string declarations;
  for (std::size_t first = 0; first < names.size(); first += names_per_program) {
    const std::size_t count = std::min(names_per_program, names.size() - first);
    declarations += accepted_declarations(opening, std::span(names).subspan(first, count), build);
  }
  return known[key] = std::move(declarations);
}

}  // namespace rooftune
