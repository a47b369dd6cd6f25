#include "tuner/output/header_macros.h"

#include <algorithm>
#include <map>

#include "tuner/output/cpp_text.h"
#include "tuner/store/members.h"

namespace rooftune {
namespace {

using Macros = std::map<std::string, std::string>;

/// The macro knobs and the spec's `defines`, exactly as the tuned kernel was compiled with them.
Macros macros_of(const Tuning& tuning) { return make_plan(tuning.task, tuning.configuration).macros; }

std::string selector(const Tuning& tuning) {
  return formatted("ROOFTUNE_SELECT_{}_{}_{}", tuning.task.spec->name, tuning.device_name, tuning.problem_name);
}

/// Nothing needs selecting if there is one choice, and no other kernel wants the same macros.
bool is_automatic(const std::vector<Tuning>& tunings, const std::map<std::string, int>& kernels_by_macro) {
  const auto is_macro = [](const Knob& knob) { return !knob.macro.empty(); };
  const auto is_unshared = [&](const auto& macro) { return kernels_by_macro.at(macro.first) == 1; };
  return tunings.size() == 1 && std::ranges::any_of(tunings.front().task.spec->knobs, is_macro) &&
         std::ranges::all_of(macros_of(tunings.front()), is_unshared);
}

std::string kernel_macros(const std::vector<Tuning>& tunings, bool automatic) {
  const Spec& spec = *tunings.front().task.spec;
  std::vector<std::string> tests;
  std::string branches;
  for (const Tuning& tuning : tunings) {
    tests.push_back(formatted("defined({})", selector(tuning)));
    branches += formatted("#{} {}{}\n", tunings.size() == 1 ? "if" : "elif", tests.back(),
                          automatic ? " || !defined(ROOFTUNE_NO_AUTOMATIC_MACROS)" : "");
    for (const Macros::value_type& macro : macros_of(tuning)) {
      branches += within(spec.label, [&] { return define_line(macro.first, macro.second); });
    }
  }
  std::string text =
      comment_line(formatted("The macros of {}, for the device and problem that is selected.", spec.name));
  if (tunings.size() > 1) {
    text += formatted("#if {} > 1\n#error \"select only one device and problem of {}\"\n", join(tests, " + \\\n    "),
                      spec.name);
  }
  return text + branches + "#endif\n\n";
}

}  // namespace

std::string macros_text(const std::vector<std::vector<Tuning>>& kernels) {
  std::vector<const std::vector<Tuning>*> with_macros;
  std::map<std::string, int> kernels_by_macro;
  std::vector<std::string> selectors;
  for (const std::vector<Tuning>& tunings : kernels) {
    const Macros macros = tunings.empty() ? Macros() : macros_of(tunings.front());
    if (macros.empty()) continue;
    with_macros.push_back(&tunings);
    for (const auto& [name, value] : macros) ++kernels_by_macro[name];
    for (const Tuning& tuning : tunings) selectors.push_back(selector(tuning));
  }
  check_distinct(selectors, "two results");
  std::string text;
  for (const auto* tunings : with_macros) text += kernel_macros(*tunings, is_automatic(*tunings, kernels_by_macro));
  return text;
}

std::string shielded_from_macros(const Spec& spec, const std::string& code) {
  std::string before;
  std::string after;
  for (const Knob& knob : spec.knobs) {
    if (knob.macro != knob.name) continue;
    before += formatted("#pragma push_macro(\"{0}\")\n#undef {0}\n", knob.name);
    after += formatted("#pragma pop_macro(\"{}\")\n", knob.name);
  }
  return before + code + after;
}

}  // namespace rooftune
