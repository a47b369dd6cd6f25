#include "tuner/fuzz/targets.h"
#include "tuner/spec/compiler_options.h"
#include "tuner/spec/data_file.h"
#include "tuner/spec/quantity.h"
#include "tuner/spec/space.h"
#include "tuner/support/errors.h"

namespace rooftune::fuzz {
namespace {

const Assignment& example_scope() {
  static const Assignment scope{{"a", 7L},  {"b", -3L},  {"n", 1L << 40U},        {"z", 0L},
                                {"x", 2.5}, {"t", true}, {"s", std::string("ab")}};
  return scope;
}

/// The first byte picks one of `count` ways to read the rest.
std::size_t take_choice(std::string_view& bytes, std::size_t count) {
  if (bytes.empty()) return 0;
  const std::size_t choice = static_cast<unsigned char>(bytes.front() - '0') % count;
  bytes.remove_prefix(1);
  return choice;
}

void plan_default(const Spec& spec) {
  constexpr double most_combinations = 4096;
  double combinations = 1;
  for (const Knob& knob : spec.knobs) combinations *= static_cast<double>(knob.values.size());
  // In a larger space, the search for a valid point may rightly take long.
  if (combinations > most_combinations) return;
  const Task task{
      &spec, spec.problems.front(), {.compute_capability = 90, .sm_count = 100, .max_threads_per_block = 1024}};
  const Space space(task);
  std::ignore = space.count();
  if (!spec.obstacle.empty()) throw InputError("{}", spec.obstacle);
  make_plan(task, space.configuration(space.first()));
  make_workload(task, space.configuration(space.baseline()), 1);
}

}  // namespace

void expression(std::string_view bytes) {
  const bool translates = take_choice(bytes, 2) == 1;
  const Expression parsed = Expression::parse(bytes, "fuzz");
  if (translates) {
    std::ignore = parsed.to_cpp([](const std::string& name) { return name; });
  } else {
    std::ignore = parsed.evaluate_integer(example_scope());
  }
}

void quantity(std::string_view bytes) {
  const auto dimension = static_cast<Dimension>(take_choice(bytes, static_cast<std::size_t>(Dimension::share) + 1));
  parse_quantity(bytes, dimension, "fuzz");
}

void text_template(std::string_view bytes) {
  const TextTemplate text(bytes, "fuzz", [](std::string_view part) { return Expression::parse(part, "fuzz"); });
  std::ignore = text.evaluate(example_scope());
}

void spec_or_t1(std::string_view bytes) {
  static const Path source = scratch_file("kernel.cuh", "block_size_x grid_size_y");
  plan_default(read_spec(scratch_file(source.stem() += ".json", bytes)));
}

void npy(std::string_view bytes) {
  read_data_file(scratch_file("input.npy", bytes),
                 {.name = "input", .type = element_type_named("float2").value(), .shape = {2, 3}});
}

void compile_commands(std::string_view bytes) {
  static const Path source = scratch_file("build/kernel.cu", "#include \"forced.h\"\n");
  static const Path options = scratch_file("build/options.rsp", "-I. -DA='b c'");
  options_from_build(scratch_file("build/compile_commands.json", bytes), source, CompilerKind::nvcc);
}

}  // namespace rooftune::fuzz
