#include "tuner/compile/batch.h"

#include <algorithm>
#include <sstream>

#include "tuner/compile/cubin.h"
#include "tuner/compile/program.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

/// What the kernels of a PTX module have in common, and through which one could change the code of another.
struct Sharing {
  /// A function that was not inlined, or a variable in use whose place depends on the other kernels.
  bool is_entangled = false;
  /// With one of these, every kernel of the module reserves shared memory.
  std::set<std::string> dynamic_shared_kernels;
};

/// The name in a line such as `.global .align 4 .b8 table[8] = {1};`.
std::string declared_name(const std::string& line) {
  const std::size_t end = line.find_last_not_of(' ', line.find_first_of("[=;(") - 1) + 1;
  const std::size_t start = line.rfind(' ', end - 1) + 1;
  return line.substr(start, end - start);
}

/// The words of an instruction, some of which name variables.
std::vector<std::string_view> words_of(std::string_view line) {
  constexpr std::string_view separators = " \t,;[]()+";
  std::vector<std::string_view> words;
  for (std::size_t start = line.find_first_not_of(separators); start != std::string::npos;) {
    const std::size_t end = line.find_first_of(separators, start);
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(separators, end);
  }
  return words;
}

Sharing sharing_in(const std::string& ptx) {
  Sharing sharing;
  std::map<std::string, bool, std::less<>> is_dynamic_shared;  // for each variable
  std::string kernel;
  std::istringstream lines(ptx);
  for (std::string line; std::getline(lines, line) && !sharing.is_entangled;) {
    const auto has = [&](const char* directive) { return line.find(directive) != std::string::npos; };
    if (line.starts_with("//")) continue;
    if (!line.starts_with('.')) {
      for (const std::string_view word : words_of(line)) {
        const auto variable = is_dynamic_shared.find(word);
        if (variable == is_dynamic_shared.end()) continue;
        if (variable->second) sharing.dynamic_shared_kernels.insert(kernel);
        sharing.is_entangled = sharing.is_entangled || !variable->second;
      }
    } else if (has(".entry ")) {
      kernel = declared_name(line);
    } else if (has(".func ")) {
      sharing.is_entangled = true;
    } else if (has(".const ")) {
      // The source's own constants are laid out alike in every program, but those of a template are not.
      sharing.is_entangled = declared_name(line).starts_with("_Z");
    } else if (has(".global ") || has(".shared ")) {
      is_dynamic_shared[declared_name(line)] = has(".extern .shared ");
    }
  }
  return sharing;
}

std::vector<std::optional<Binary>> compile_members(const Program& program, std::span<const Build> batch) {
  const Binary whole = compile(program, batch.front().precompiled_folder);
  if (whole.cubin.empty()) return {};
  std::vector<std::optional<Binary>> binaries(batch.size());
  const Sharing sharing = sharing_in(whole.ptx);
  if (sharing.is_entangled) return binaries;

  const auto has_dynamic_shared = [&](const std::string& name) {
    return sharing.dynamic_shared_kernels.contains(name);
  };
  auto next_symbol = whole.symbols.begin();
  for (std::size_t member = 0; member < batch.size(); ++member) {
    const Plan& plan = batch[member].plan;
    const auto first_symbol = next_symbol;
    next_symbol += std::ssize(plan.setup) + std::ssize(plan.launches) + std::ssize(plan.constants);
    if (!sharing.dynamic_shared_kernels.empty() && std::none_of(first_symbol, next_symbol, has_dynamic_shared))
      continue;
    binaries[member] = {.cubin = whole.cubin,
                        .symbols = {first_symbol, next_symbol},
                        .data_digest = whole.data_digest,
                        .member = member,
                        .has_variables = whole.has_variables};
  }
  return binaries;
}

/// In case a namespace changes a source in some way that is not foreseen, each process compares one copy with the
/// original.
bool is_true_copy(const Binary& copy, const Build& build) {
  static std::set<std::string> proven;
  const Program program = make_program(build);
  const std::string key = build.sources.digest + join(program.options, "\n");
  if (proven.contains(key)) return true;
  const Binary original = compile(program, build.precompiled_folder);
  if (original.cubin.empty()) return false;
  for (std::size_t launch = 0; launch < all_launches(build.plan).size(); ++launch) {
    if (Cubin(copy.cubin).code_digest(copy.symbols[launch]) !=
        Cubin(original.cubin).code_digest(original.symbols[launch])) {
      return false;
    }
  }
  proven.insert(key);
  return true;
}

}  // namespace

bool differ_in_macros(std::span<const Build> batch) {
  return std::ranges::any_of(batch, [&](const Build& build) { return build.plan.macros != batch.front().plan.macros; });
}

std::vector<std::optional<Binary>> compile_together(std::span<const Build> batch) {
  if (!differ_in_macros(batch)) return compile_members(make_program(batch), batch);
  std::vector<std::optional<Binary>> refused(batch.size());
  const std::optional<Program> program = make_repeating_program(batch);
  if (!program) return refused;
  std::vector<std::optional<Binary>> copies = compile_members(*program, batch);
  if (copies.empty()) return copies;
  const std::optional<Binary>& last = copies.back();
  return last && is_true_copy(*last, batch.back()) ? copies : refused;
}

}  // namespace rooftune
