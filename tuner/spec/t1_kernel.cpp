// A T1 file's source, macros and launch geometry.
#include "tuner/spec/compiler_options.h"
#include "tuner/spec/t1_reader.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune::reader {
namespace {

constexpr std::array axes{"X", "Y", "Z"};

/// An extent of "LocalSize" or "GlobalSize". The tools that these files are written for cut off a fraction.
Expression read_extent(const Node& kernel, const std::string& key, const char* axis, const T1Names& names) {
  const Node sizes = kernel.at(key);
  const auto extent = sizes.find(axis);
  if (!extent) return Expression::literal(std::int64_t{1}, sizes.origin());
  return combine("max(1, int(left))", names.expression(*extent), {}, *extent);
}

Expression blocks_for_problem(const Node& kernel, std::size_t axis, const Expression& block, const T1Names& names) {
  const std::vector<Expression> sizes = names.problem_size();
  const Node origin = kernel.at("ProblemSize");
  if (sizes.size() > axes.size()) origin.fail("has {} axes (give 1 to 3)", sizes.size());
  Expression one = Expression::literal(std::int64_t{1}, origin.origin());
  if (axis >= sizes.size()) return one;
  const std::vector<Node> factors = one_or_more(kernel, formatted("GridDiv{}", axes.at(axis)));
  Expression divisor = factors.empty() ? block : one;
  for (const Node& factor : factors) {
    divisor = combine("left * right", divisor, names.expression(factor), factor);
  }
  return combine("int(-(-left // right))", sizes[axis], divisor, origin);
}

Expression read_blocks(const Node& kernel, std::size_t axis, const Expression& block, const T1Names& names) {
  if (kernel.find("ProblemSize")) return blocks_for_problem(kernel, axis, block, names);
  Expression size = read_extent(kernel, "GlobalSize", axes.at(axis), names);
  const auto type = kernel.find("GlobalSizeType");
  if (!type || type->one_of({"CUDA", "OpenCL"}) == "CUDA") return size;
  return combine("ceil_div(left, right)", size, block, kernel.at("GlobalSize"));
}

LaunchSpec read_geometry(const Node& kernel, const T1Names& names) {
  const Node name = kernel.at("KernelName");
  LaunchSpec launch{.field = kernel.field(), .kernel = TextTemplate::verbatim(name.text(), name.origin())};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    launch.block.push_back(read_extent(kernel, "LocalSize", axes.at(axis), names));
    launch.grid.push_back(read_blocks(kernel, axis, launch.block.back(), names));
  }
  if (const auto shared = kernel.find("SharedMemory")) launch.shared_bytes = names.expression(*shared);
  return launch;
}

/// Kernel Tuner also defines `block_size_x`, `grid_size_x` and so on. One that the source does not name would only
/// keep configurations from sharing a binary.
void define_geometry(Spec& spec) {
  const std::string source = read_text(spec.source, limits::source_bytes);
  std::set<std::string_view> identifiers;
  collect_identifiers(source, identifiers);
  const LaunchSpec& launch = spec.launches.front();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (const auto& [stem, extent] : {std::pair{"block", launch.block[axis]}, std::pair{"grid", launch.grid[axis]}}) {
      const std::string macro = formatted("{}_size_{}", stem, lower_case(axes.at(axis)));
      if (identifiers.contains(macro) && find_named(spec.knobs, macro) == nullptr) {
        spec.defines.emplace(macro, TextTemplate::value_of(extent));
      }
    }
  }
}

/// The compiler ignores `#pragma unroll` with a constant of 0, which is what Kernel Tuner gets by dropping the pragma.
void make_unroll_constants(Spec& spec) {
  for (Knob& knob : spec.knobs) {
    if (!knob.name.starts_with("loop_unroll_factor")) continue;
    knob.macro = "rooftune_" + knob.name;
    spec.prologue += formatted("constexpr int {} = {};\n", knob.name, knob.macro);
  }
}

/// Kernel Tuner looks in the folder above the file's too.
Path find_source(const Node& name, const Spec& spec) {
  const Path folder = spec.path.parent_path();
  const Path above = folder.parent_path() / name.text();
  std::error_code missing;
  const bool is_above =
      !std::filesystem::exists(folder / name.text(), missing) && std::filesystem::is_regular_file(above, missing);
  return is_above ? std::filesystem::canonical(above) : read_source(name, spec);
}

void read_options(const Node& kernel, Spec& spec) {
  std::vector<std::string> words;
  for (const Node& option : one_or_more(kernel, "CompilerOptions")) {
    std::ranges::copy(split_command(option.text()), std::back_inserter(words));
  }
  CompilerOptions options = device_options(words, spec.path.parent_path(), spec.compiler);
  spec.include_dirs = std::move(options.include_dirs);
  spec.flags = std::move(options.flags);
}

}  // namespace

void read_t1_kernel(const Node& kernel, const T1Names& names, Spec& spec) {
  if (const auto language = kernel.find("Language"); language && lower_case(language->text()) != "cuda") {
    language->fail("is {}, and rooftune runs only CUDA (`space` can count this file, and `tune --replay` replay it)",
                   language->text());
  }
  spec.launches.push_back(read_geometry(kernel, names));
  read_t1_arguments(kernel, names, spec);
  spec.reference.source = spec.source = find_source(kernel.at("KernelFile"), spec);
  read_options(kernel, spec);
  spec.defines.emplace("kernel_tuner", TextTemplate::verbatim("1", kernel.origin()));
  if (kernel.find("ProblemSize")) define_geometry(spec);
  make_unroll_constants(spec);
}

}  // namespace rooftune::reader
