#include "tuner/counting/build.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "tuner/compile/build.h"
#include "tuner/compile/program.h"
#include "tuner/counting/instrument.h"
#include "tuner/counting/macros.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

using namespace counting;  // NOLINT(google-build-using-namespace): this file is that namespace's only entry

/// Those of the compiler's flags that ptxas gets.
std::vector<std::string> assembler_options(const Build& build) {
  std::vector<std::string> options{formatted("-arch=sm_{}", build.compute_capability)};
  const auto is_for_ptxas = [](const std::string& name) { return name == "-Xptxas" || name == "--ptxas-options"; };
  for (std::string previous; const std::string& flag : build.flags) {
    const std::string name = flag.substr(0, flag.find('='));
    if (is_for_ptxas(previous) || (is_for_ptxas(name) && name != flag)) {
      std::string list = is_for_ptxas(previous) ? flag : flag.substr(name.size() + 1);
      std::ranges::replace(list, ',', ' ');
      std::istringstream words(list);
      options.insert(options.end(), std::istream_iterator<std::string>(words), {});
    } else if (name != flag && (name.ends_with("-maxrregcount") || name.ends_with("-fmad"))) {
      options.push_back(flag);
    }
    previous = flag;
  }
  return options;
}

/// The probes need registers too, and the largest block must still fit in a register file.
std::string register_limit(const Plan& plan) {
  constexpr std::int64_t registers_per_block = 65536;
  constexpr std::int64_t threads_per_round = 128;  // a warp for each quarter of the SM
  constexpr std::int64_t granularity = 8;
  std::int64_t most = 255;
  for (const Launch& launch : all_launches(plan)) {
    const std::int64_t rounds =
        ((launch.block[0] * launch.block[1] * launch.block[2]) + threads_per_round - 1) / threads_per_round;
    most = std::min(most, registers_per_block / (rounds * threads_per_round) / granularity * granularity);
  }
  return formatted("-maxrregcount={}", most);
}

Target target_of(const Build& build) {
  Target target{.compute_capability = build.compute_capability};
  const auto texture = std::ranges::find(build.plan.views, false, &View::is_surface);
  if (texture != build.plan.views.end())
    target.texel_bytes = size_bytes(find_named(build.plan.buffers, texture->buffer)->type);
  return target;
}

void add_probes(Built& built, const Build& build) {
  Program program = make_program(build);
  program.text += macro_witnesses(build);
  const Binary binary = compile(program, "");
  if (binary.ptx.empty()) throw EnvironmentError("the compiler gave no PTX");
  ptx::Module module = ptx::parse(binary.ptx, file_names(build.sources));
  std::erase_if(module.functions, [&](const ptx::Function& function) {
    return function.is_kernel && std::ranges::count(binary.symbols, function.symbol) == 0;
  });

  const std::vector<std::string> options = assembler_options(build);
  const std::vector<MachineCode> codes = machine_code_of(module, options);
  Instrumented instrumented = instrument(module, codes, target_of(build));
  Executable& executable = built.executable.value();
  executable.cubin = {assemble(instrumented.ptx, {options.front(), "-O1", register_limit(build.plan)}).cubin};
  executable.has_variables = true;  // the probes' counters
  built.probes = std::move(instrumented.probes);
  built.probes.overridden_macros = overridden_macros(build, executable.cubin.bytes);

  auto symbol = binary.symbols.begin();
  for (BoundLaunch& launch : executable.launches) {
    launch.symbol = *symbol++;
    const auto function = std::ranges::find(module.functions, launch.symbol, &ptx::Function::symbol);
    const MachineCode& code = codes.at(function - module.functions.begin());
    built.probes.spill_bytes.push_back(std::min(code.frame_bytes, code.spill_store_bytes));
  }
  for (BoundConstant& constant : executable.constants) constant.symbol = *symbol++;
}

}  // namespace

Built build_with_probes(const Build& build, const BinaryCache& cache) {
  Build plain = build;
  plain.with_probes = false;
  Built built = build_plan(plain, cache);
  try {
    if (built.executable) add_probes(built, build);
  } catch (const std::exception& error) {
    return {.error = formatted("the probes could not be inserted: {}", error.what())};
  }
  return built;
}

}  // namespace rooftune
