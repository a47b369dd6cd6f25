#include "tuner/compile/compiler.h"

#include <algorithm>
#include <array>

#include "tuner/compile/cubin.h"
#include "tuner/compile/nvcc.h"
#include "tuner/compile/nvrtc.h"
#include "tuner/support/hash.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr std::string_view mangled_prefix = "_Z";

/// The mangled names that a text has just once. CUB declares a thousand constants, so each cannot be searched for.
std::set<std::string_view> mangled_once(std::string_view text) {
  std::map<std::string_view, int> counts;
  for (std::size_t start = text.find(mangled_prefix); start != std::string::npos;) {
    const std::size_t end = text.find_first_of(" \t\n,;[]()+", start);
    ++counts[text.substr(start, end - start)];
    start = text.find(mangled_prefix, end);
  }
  std::set<std::string_view> names;
  for (const auto& [name, count] : counts) {
    if (count == 1) names.insert(name);
  }
  return names;
}

/// The cubin also has every `static constexpr` member, such as a knob that the code has long folded away.
void describe_variables(Binary& binary) {
  const std::set<std::string_view> unused = mangled_once(binary.ptx);
  const auto is_in_use = [&](const std::string& symbol) {
    if (unused.contains(symbol)) return false;
    const std::size_t first = binary.ptx.find(symbol);
    return first == std::string::npos || first != binary.ptx.rfind(symbol);
  };
  const Cubin cubin(binary.cubin);
  for (const auto& [symbol, content] : cubin.variables()) {
    if (is_in_use(symbol)) binary.data_digest = digest({binary.data_digest, content});
  }
  binary.has_variables = !binary.data_digest.empty() || std::ranges::any_of(cubin.zeroed_variables(), is_in_use);
}

Binary run_compiler(const Program& program, const std::string& precompiled_folder) {
  if (program.compiler == CompilerKind::nvcc) return compile_with_nvcc(program);
  Binary binary = compile_with_nvrtc(program, precompiled_folder);
  // There may have been no room for the precompiled header.
  if (failed_outside(binary) && !precompiled_folder.empty()) return compile_with_nvrtc(program, "");
  return binary;
}

}  // namespace

const CompilerInfo& describe_compiler(CompilerKind kind) {
  static std::map<CompilerKind, CompilerInfo> known;
  if (!known.contains(kind)) known[kind] = kind == CompilerKind::nvcc ? describe_nvcc() : describe_nvrtc();
  return known[kind];
}

Binary compile(const Program& program, const std::string& precompiled_folder) {
  Binary binary = run_compiler(program, precompiled_folder);
  if (!binary.cubin.empty()) describe_variables(binary);
  return binary;
}

bool failed_outside(const Binary& binary) {
  constexpr std::array markers{"catastrophic error", "fatal error", "nvcc fatal", "died due to signal"};
  return std::ranges::any_of(markers, [&](const char* marker) { return binary.log.find(marker) != std::string::npos; });
}

}  // namespace rooftune
