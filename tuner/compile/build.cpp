#include "tuner/compile/build.h"

#include <algorithm>
#include <cstring>

#include "tuner/compile/batch.h"
#include "tuner/compile/binding.h"
#include "tuner/compile/cubin.h"
#include "tuner/compile/failure.h"
#include "tuner/compile/program.h"
#include "tuner/protocol/encoding.h"
#include "tuner/protocol/generated.h"
#include "tuner/support/errors.h"
#include "tuner/support/hash.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {
namespace {

/// What the cache knows a copy of the source by, which was compiled among copies with other macros.
Program as_copy(Program program) {
  program.text += "// in a namespace\n";
  return program;
}

/// A copy serves the builds of a search, which have a precompiled header. A finalist gets the source as it is written.
std::optional<Binary> find_cached(const Program& program, const Build& build, const BinaryCache& cache) {
  if (auto cached = cache.find(program)) return cached;
  return build.precompiled_folder.empty() ? std::nullopt : cache.find(as_copy(program));
}

Binary obtain(const Build& build, const BinaryCache& cache, double& compile_seconds) {
  const Program program = make_program(build);
  if (auto cached = find_cached(program, build, cache)) return std::move(*cached);
  const Stopwatch stopwatch;
  Binary binary = compile(program, build.precompiled_folder);
  compile_seconds += stopwatch.seconds();
  if (!failed_outside(binary)) cache.add(program, binary);
  return binary;
}

std::vector<harness::Slot> slots_in(const Cubin& cubin, std::size_t member) {
  const std::string_view bytes = cubin.variables().at(slots_symbol(member));
  std::vector<harness::Slot> slots(bytes.size() / sizeof(harness::Slot));
  std::memcpy(slots.data(), bytes.data(), bytes.size());
  return slots;
}

/// Each kernel's name gives way to its code, and the knobs and macros that led to the code no longer matter.
std::string code_digest(const Executable& executable, const Cubin& cubin, const std::string& data_digest) {
  Plan plan = without_locations(executable.plan);
  plan.knobs.clear();
  plan.macros.clear();
  auto bound = executable.launches.begin();
  for (auto* launches : {&plan.setup, &plan.launches}) {
    for (Launch& launch : *launches) launch.kernel = cubin.code_digest((bound++)->symbol);
  }
  return digest({encode(plan), data_digest});
}

void add_resources(Executable& executable, const Cubin& cubin, int compute_capability) {
  constexpr std::int64_t beyond_any_gpu = std::int64_t{1} << 30;
  for (auto bound = executable.launches.begin(); const Launch& launch : all_launches(executable.plan)) {
    bound->resources = cubin.resources(bound->symbol, compute_capability);
    bound->resources.shared_bytes += static_cast<int>(std::clamp<std::int64_t>(launch.shared_bytes, 0, beyond_any_gpu));
    bound->bounded_threads = cubin.bounded_threads(bound->symbol);
    ++bound;
  }
}

/// Binds a build to its binary, which took `compile_seconds`.
Built complete(const Build& build, Binary binary, double compile_seconds, const BinaryCache& cache) {
  Binary offsets;
  if (const auto sources = offsets_sources(build.plan)) {
    offsets = obtain({.sources = *sources, .compute_capability = build.compute_capability}, cache, compile_seconds);
  }
  if (binary.cubin.empty() || !offsets.log.empty()) {
    Built built = failed_build(binary.cubin.empty() ? binary : offsets, build.compiler);
    built.compile_seconds = compile_seconds;
    return built;
  }

  Executable executable{
      .plan = build.plan, .offsets_cubin = {std::move(offsets.cubin)}, .has_variables = binary.has_variables};
  const Cubin cubin(binary.cubin);
  try {
    bind_arguments(executable, slots_in(cubin, binary.member), binary.symbols);
  } catch (const InputError& error) {
    return {.error = error.what(), .spec_at_fault = true, .compile_seconds = compile_seconds};
  }
  add_resources(executable, cubin, build.compute_capability);
  executable.code_digest = code_digest(executable, cubin, binary.data_digest);
  executable.cubin = {std::move(binary.cubin)};
  return {.executable = std::move(executable), .compile_seconds = compile_seconds};
}

/// Builds into `results`, which has a place for each build. Returns how many were compiled twice.
std::size_t build_together(std::span<const Build> builds, std::span<Built> results, const BinaryCache& cache) {
  const Stopwatch stopwatch;
  std::vector<std::optional<Binary>> binaries(builds.size());
  if (builds.size() > 1) binaries = compile_together(builds);
  const double share_seconds = stopwatch.seconds() / static_cast<double>(builds.size());

  std::size_t alone = 0;
  if (binaries.empty()) {
    // One bad instantiation fails its whole program, and halving finds it.
    const std::size_t half = builds.size() / 2;
    alone = build_together(builds.first(half), results.first(half), cache) +
            build_together(builds.subspan(half), results.subspan(half), cache);
    // If none is bad, they cannot stand each other.
    if (std::ranges::all_of(results, [](const Built& built) { return built.executable.has_value(); }))
      alone = builds.size();
  }
  for (std::size_t index = 0; std::optional<Binary>& binary : binaries) {
    const Build& build = builds[index];
    if (binary) cache.add(differ_in_macros(builds) ? as_copy(make_program(build)) : make_program(build), *binary);
    if (!binary && builds.size() > 1) ++alone;
    results[index++] = binary ? complete(build, std::move(*binary), 0, cache) : build_plan(build, cache);
  }
  for (Built& built : results) built.compile_seconds += share_seconds;
  return alone;
}

}  // namespace

Built build_plan(const Build& build, const BinaryCache& cache) {
  double compile_seconds = 0;
  Binary binary = obtain(build, cache, compile_seconds);
  return complete(build, std::move(binary), compile_seconds, cache);
}

BuiltBatch build_batch(const Batch& batch, const BinaryCache& cache) {
  BuiltBatch answer;
  std::vector<Build> missing;
  std::vector<std::size_t> places;
  Build build = batch.common;
  for (const Plan& plan : batch.plans) {
    build.plan = plan;
    std::optional<Binary> cached = find_cached(make_program(build), build, cache);
    if (!cached) {
      missing.push_back(build);
      places.push_back(answer.members.size());
    }
    answer.members.push_back(cached ? complete(build, std::move(*cached), 0, cache) : Built{});
  }
  std::vector<Built> results(missing.size());
  if (!missing.empty()) answer.compiled_alone = build_together(missing, results, cache);
  for (std::size_t index = 0; index < places.size(); ++index) answer.members[places[index]] = std::move(results[index]);
  return answer;
}

}  // namespace rooftune
