// What is the same for every configuration: the data, the reference and the compulsory work.
#include <random>
#include <system_error>

#include "tuner/spec/planning_parts.h"

namespace rooftune {
namespace planner {
namespace {

std::array<double, 2> plan_parameters(const FillSpec& fill, ScalarType type, const Assignment& scope) {
  constexpr double default_integer_limit = 100;
  const std::vector<Expression>& given = fill.parameters;
  if (fill.kind == FillKind::constant) return {element_value(given[0], scope, type), 0};
  if (fill.kind == FillKind::normal) {
    if (given.empty()) return {0, 1};
    return {given[0].evaluate_number(scope), number_from(0, given[1], scope)};
  }
  if (given.empty()) return is_floating(type) ? std::array{-1.0, 1.0} : std::array{0.0, default_integer_limit};
  const double low = element_value(given[0], scope, type);
  const double high = element_value(given[1], scope, type, /*slack=*/1);
  if (high <= low) throw InputError("{}: is {}, but must be above {} (it is excluded)", given[1].origin(), high, low);
  return {low, high};
}

/// A seed below 2^31. The step is odd, so no two buffers get the same.
std::int64_t launch_seed(std::uint64_t seed, std::size_t buffer_index) {
  constexpr std::uint64_t step = 0x9e3779b9;
  return static_cast<std::int64_t>((std::mt19937_64(seed)() + (buffer_index * step)) % (std::uint64_t{1} << 31));
}

/// Plans the data sets of a workload that has its seed and buffers.
struct DataPlanner {
  const Spec& spec;
  const Assignment& scope;
  const Workload& workload;

  [[nodiscard]] DataSet plan_set(const DataSetSpec& set) const {
    DataSet data{.name = set.name};
    for (std::size_t index = 0; index < workload.buffers.size(); ++index) {
      const Buffer& buffer = workload.buffers[index];
      const BufferSpec& declared = *find_named(spec.buffers, buffer.name);
      if (is_input(buffer.access) || declared.may_read_fill) {
        const auto replaced = set.fills.find(buffer.name);
        data.inputs.push_back(plan_fill(replaced == set.fills.end() ? declared.fill : replaced->second, index, set));
      }
      if (const auto values = spec.reference.expected.find(buffer.name); values != spec.reference.expected.end()) {
        data.expected.push_back(plan_fill(values->second, index, set));
      }
    }
    return data;
  }

  [[nodiscard]] Fill plan_fill(const FillSpec& source, std::size_t index, const DataSetSpec& set) const {
    const Buffer& buffer = workload.buffers[index];
    Fill fill{.buffer = buffer.name, .kind = source.kind};
    switch (source.kind) {
      case FillKind::expression: fill.code = fill_code(source.element, buffer, scope); break;
      case FillKind::file: fill.file = find_file(source.file, set); break;
      case FillKind::launch: fill.plan = plan_fill_launch(source, index); break;
      default: fill.parameters = plan_parameters(source, buffer.type.scalar, scope);
    }
    return fill;
  }

  [[nodiscard]] Path find_file(const TextTemplate& name, const DataSetSpec& set) const {
    const Path path = spec.path.parent_path() / name.evaluate(scope_with("data", set.name));
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
      throw InputError("{}: there is no file {} (paths are relative to the spec)", name.origin(), path.string());
    }
    return std::filesystem::canonical(path);
  }

  [[nodiscard]] Plan plan_fill_launch(const FillSpec& fill, std::size_t index) const {
    const std::string& target = workload.buffers[index].name;
    Memory memory{{target}, "a fill sees its own buffer and the inputs declared before it"};
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      if (is_input(workload.buffers[earlier].access)) memory.names.insert(workload.buffers[earlier].name);
    }
    Plan plan{.source = fill.source};
    plan.launches = plan_launches({fill.launch}, scope_with("seed", launch_seed(workload.seed, index)), memory);
    require_a_launch(plan, {fill.launch});
    const std::set<std::string> used = complete_plan(plan, spec, scope, memory);
    if (!used.contains(target)) {
      throw InputError(R"({}: {}.args: "{}" is not passed, so it would not be filled (add it))", spec.label,
                       fill.launch.field, target);
    }
    for (const Buffer& buffer : workload.buffers) {
      if (!used.contains(buffer.name)) continue;
      plan.buffers.emplace_back(buffer).access = buffer.name == target ? Access::write : Access::read;
    }
    return plan;
  }

  [[nodiscard]] Assignment scope_with(const std::string& name, Scalar value) const {
    Assignment wider = scope;
    wider[name] = std::move(value);
    return wider;
  }
};

Memory memory_without_knobs(const Spec& spec, const Assignment& scope) {
  Memory memory{.rule = "a reference sees the buffers whose type and shape depend on no knob"};
  const auto is_known = [&](const auto& formula) { return can_evaluate(formula, scope); };
  for (const BufferSpec& buffer : spec.buffers) {
    if (is_known(buffer.type) && std::ranges::all_of(buffer.shape, is_known)) memory.names.insert(buffer.name);
  }
  for (const View& view : spec.views) {
    if (memory.names.contains(view.buffer)) memory.names.insert(view.name);
  }
  return memory;
}

Plan plan_reference(const Spec& spec, const Assignment& scope) {
  const Memory memory = memory_without_knobs(spec, scope);
  Plan plan{.source = spec.reference.source};
  plan.launches = plan_launches(spec.reference.launches, scope, memory);
  require_a_launch(plan, spec.reference.launches);
  const std::set<std::string> used = complete_plan(plan, spec, scope, memory);
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.access == Access::scratch && !used.contains(buffer.name)) continue;
    plan.buffers.push_back(plan_dense_buffer(buffer, scope));
    plan.buffers.back().clear = std::ranges::count(spec.reference.clear, buffer.name) > 0;
  }
  check_views(plan, spec);
  return plan;
}

std::vector<Buffer> inputs_and_outputs(const Spec& spec, const Assignment& scope) {
  std::vector<Buffer> buffers;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.access != Access::scratch) buffers.push_back(plan_dense_buffer(buffer, scope));
  }
  return buffers;
}

}  // namespace

Workload plan_answers(const Task& task, std::uint64_t seed) {
  return naming_the_case(task, {}, [&] {
    const Spec& spec = *task.spec;
    const Assignment scope = scope_of(task);
    Workload workload{.seed = seed, .buffers = inputs_and_outputs(spec, scope)};
    const DataPlanner data{spec, scope, workload};
    for (const DataSetSpec& set : spec.data) {
      if (task.problem.data.empty() || std::ranges::count(task.problem.data, set.name) > 0) {
        workload.data.push_back(data.plan_set(set));
      }
    }
    if (spec.data.empty()) workload.data.push_back(data.plan_set({}));
    if (!spec.reference.launches.empty()) workload.reference = plan_reference(spec, scope);
    return workload;
  });
}

}  // namespace planner

Workload make_workload(const Task& task, const Assignment& baseline, std::uint64_t seed) {
  Workload workload = planner::plan_answers(task, seed);
  if (!has_reference(*task.spec) || std::ranges::any_of(task.spec->buffers, &BufferSpec::may_read_fill)) {
    workload.reference = make_plan(task, baseline);
  }
  return workload;
}

Work compulsory_work(const Task& task) {
  return planner::naming_the_case(task, {}, [&] {
    const Assignment scope = planner::scope_of(task);
    Work work;
    for (const Buffer& buffer : planner::inputs_and_outputs(*task.spec, scope)) {
      const auto bytes = static_cast<double>(logical_elements(buffer) * size_bytes(buffer.type));
      if (is_input(buffer.access)) work.read_bytes += bytes;
      if (is_output(buffer.access)) work.write_bytes += bytes;
    }
    for (const auto& [quantity, amount] : task.spec->work) work.*quantity = planner::number_from(0, amount, scope);
    return work;
  });
}

}  // namespace rooftune
