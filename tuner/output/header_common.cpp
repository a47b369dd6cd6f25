#include "tuner/output/header_common.h"

#include "tuner/spec/spec.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr const char* launch_types = R"(#ifndef ROOFTUNE_LAUNCH_TYPES_DEFINED
#define ROOFTUNE_LAUNCH_TYPES_DEFINED

namespace rooftune {{

struct Extent {{
  unsigned x, y, z;
#ifdef __CUDACC__
  __host__ __device__ operator dim3() const {{ return dim3(x, y, z); }}
#endif
}};

// An extent that does not fit is 0, so that CUDA refuses the launch.
ROOFTUNE_CONSTEXPR Extent make_extent(long long x, long long y = 1, long long z = 1) {{
  if (((x | y | z) >> 32) != 0) return {{0, 0, 0}};
  return {{static_cast<unsigned>(x), static_cast<unsigned>(y), static_cast<unsigned>(z)}};
}}

struct LaunchShape {{
  bool enabled;  // false if the configuration leaves this launch out
  Extent grid;
  Extent block;
  unsigned shared_bytes;  // dynamic
}};

struct DeviceFacts {{
{}}};

}}  // namespace rooftune

#endif
)";

constexpr const char* dispatch_types = R"(#ifndef ROOFTUNE_DISPATCH_DEFINED
#define ROOFTUNE_DISPATCH_DEFINED

namespace rooftune {

// A model of GPU. Two models can have the same facts.
struct Gpu {
  DeviceFacts facts;
  Choice name;  // choice("NVIDIA H200")
  long long memory_bytes;
};

// From the best to the worst.
enum class Fit { exact, nearest_size, other_device, by_default, none };

struct Match {
  Fit fit = Fit::none;
  double distance = 1;  // the factors between the asked and the tuned sizes, multiplied

  constexpr explicit operator bool() const { return fit != Fit::none; }
};

struct DispatchOptions {
  bool any_layout = false;  // the caller lays its buffers out by the chosen Config
  bool warm_cache = false;
};

#ifdef __CUDACC__
// All zeros if the runtime fails, and then nothing matches.
inline Gpu describe_gpu(int ordinal) {
  cudaDeviceProp properties{};
  if (cudaGetDeviceProperties(&properties, ordinal) != cudaSuccess) return {};
  DeviceFacts facts{};
  facts.compute_capability = 10 * properties.major + properties.minor;
  facts.l2_bytes = properties.l2CacheSize;
  facts.max_shared_bytes = static_cast<long long>(properties.sharedMemPerBlockOptin);
  facts.max_threads_per_block = properties.maxThreadsPerBlock;
  facts.max_threads_per_sm = properties.maxThreadsPerMultiProcessor;
  facts.shared_bytes_per_sm = static_cast<long long>(properties.sharedMemPerMultiprocessor);
  facts.sm_count = properties.multiProcessorCount;
  return {facts, choice(properties.name), static_cast<long long>(properties.totalGlobalMem)};
}

// The GPU that is current at the first call.
inline const Gpu& current_gpu() {
  static const Gpu gpu = [] {
    int ordinal = 0;
    return cudaGetDevice(&ordinal) == cudaSuccess ? describe_gpu(ordinal) : Gpu{};
  }();
  return gpu;
}
#endif

namespace dispatching {

// As in the store, cards of one model may differ by 5% in memory.
constexpr bool same_model(const Gpu& first, const Gpu& second) {
  return first.name == second.name && first.facts.compute_capability == second.facts.compute_capability &&
         first.facts.sm_count == second.facts.sm_count && 20 * first.memory_bytes >= 19 * second.memory_bytes &&
         20 * second.memory_bytes >= 19 * first.memory_bytes;
}

constexpr bool can_launch(const LaunchShape& shape, const DeviceFacts& device) {
  const long long threads = 1LL * shape.block.x * shape.block.y * shape.block.z;
  const auto is_within = [](long long count, long long most) { return 1 <= count && count <= most; };
  return !shape.enabled ||
         (is_within(threads, device.max_threads_per_block) && shape.shared_bytes <= device.max_shared_bytes &&
          is_within(shape.grid.x, 2147483647) && is_within(shape.grid.y, 65535) && is_within(shape.grid.z, 65535));
}

// A product of ratios orders sizes as the sum of their logarithms does, and is a constant expression.
struct Distance {
  double larger = 1;
  double smaller = 1;

  template <class Size>
  constexpr Distance with(Size first, Size second) const {
    const Size high = first < second ? second : first;
    const Size low = first < second ? first : second;
    return {larger * static_cast<double>(high < 1 ? 1 : high), smaller * static_cast<double>(low < 1 ? 1 : low)};
  }
  constexpr double factor() const { return larger / smaller; }
};

template <class Rules, class Tuning, class Problem>
constexpr Match match_of([[maybe_unused]] const Gpu& gpu, const Problem& problem, [[maybe_unused]] bool warm_cache) {
  if (!Rules::same_code(problem, Tuning::problem)) return {};
  if constexpr (Tuning::is_tuned) {
    const bool is_same = Rules::same_problem(problem, Tuning::problem);
    if (Tuning::is_warm != warm_cache || !(is_same || Tuning::serves_other_sizes)) return {};
    const Fit fit = !same_model(gpu, Tuning::tuned_on) ? Fit::other_device : is_same ? Fit::exact : Fit::nearest_size;
    return {fit, Rules::distance(problem, Tuning::problem)};
  } else {
    return {Fit::by_default};
  }
}

constexpr bool is_better(const Match& first, const Match& second) {
  return first.fit != second.fit ? first.fit < second.fit : first.distance < second.distance;
}

// Ranking is cheaper than the conditions, so those are checked only for the best that is left.
template <class Rules, class... Tunings, class Problem, class Visit>
constexpr Match visit_best(const Gpu& gpu, const Problem& problem, Visit& visit, DispatchOptions options) {
  if (gpu.facts.sm_count < 1) return {};
  Match matches[] = {match_of<Rules, Tunings>(gpu, problem, options.warm_cache)..., Match{}};  // never empty
  [[maybe_unused]] const auto visit_if_allowed = [&](auto tuning) {
    if (!Rules::template allows<typename decltype(tuning)::Config>(problem, gpu.facts, options.any_layout)) return false;
    visit(tuning);
    return true;
  };
  while (true) {
    Match* best = matches;
    for (Match& match : matches) best = is_better(match, *best) ? &match : best;
    if (!*best) return {};
    [[maybe_unused]] const Match* place = matches;
    if (((place++ == best && visit_if_allowed(Tunings{})) || ...)) return *best;
    *best = {};
  }
}

}  // namespace dispatching
}  // namespace rooftune

#endif
)";

}  // namespace

std::string common_text() {
  std::string facts;
  for (const auto& [name, value] : device_facts({})) facts += formatted("  long long {};\n", name);
  const Path folder = installed_data() / "kernels/common";
  return join({read_file(folder / "choice.h"), read_file(folder / "python_math.h"), formatted(launch_types, facts),
               dispatch_types},
              "\n");
}

}  // namespace rooftune
