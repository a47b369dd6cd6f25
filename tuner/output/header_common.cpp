#include "tuner/output/header_common.h"

#include "tuner/output/header_search.h"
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
#define ROOFTUNE_DISPATCH_DEFINED 3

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

// What a visitor may return. After `declined`, dispatch goes on to the next best.
enum class Visited { taken, declined };

#ifdef __CUDACC__
// Whether the kernel, as it was compiled for the current GPU, has the registers and shared memory for the launch.
template <class Kernel>
bool can_run(Kernel* kernel, const LaunchShape& shape, const DeviceFacts& device) {
  if (!shape.enabled) return true;
  cudaFuncAttributes code{};
  return cudaFuncGetAttributes(&code, kernel) == cudaSuccess &&
         1LL * shape.block.x * shape.block.y * shape.block.z <= code.maxThreadsPerBlock &&
         static_cast<long long>(code.sharedSizeBytes) + shape.shared_bytes <= device.max_shared_bytes;
}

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
)";

constexpr const char* dispatch_end = R"(}  // namespace rooftune

#elif ROOFTUNE_DISPATCH_DEFINED + 0 != 3
#error "another version of rooftune exported a header that was included before this one: export both again"
#endif
)";

}  // namespace

std::string common_text() {
  std::string facts;
  for (const auto& [name, value] : device_facts({})) facts += formatted("  long long {};\n", name);
  const Path folder = installed_data() / "kernels/common";
  return join({read_file(folder / "choice.h"), read_file(folder / "python_math.h"), formatted(launch_types, facts),
               dispatch_types, search_code, dispatch_end},
              "\n");
}

}  // namespace rooftune
