#include "tuner/gpu/devices.h"

#include <array>
#include <cstdlib>

#include "tuner/gpu/driver.h"
#include "tuner/support/files.h"

namespace rooftune {
namespace {

CUdevice device_at(int ordinal) {
  CUdevice handle = 0;
  check(driver().device_get(&handle, ordinal), "opening the GPU");
  return handle;
}

std::string name_of(CUdevice handle) {
  std::array<char, 256> name{};
  check(driver().device_name(name.data(), name.size() - 1, handle), "describing the GPU");
  return name.data();
}

Device describe(CUdevice handle) {
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    check(driver().device_attribute(&value, which, handle), "describing the GPU");
    return value;
  };
  std::size_t memory_bytes = 0;
  check(driver().device_memory(&memory_bytes, handle), "describing the GPU");
  return {.name = name_of(handle),
          .compute_capability = (10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)) +
                                attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
          .sm_count = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
          .memory_bytes = static_cast<std::int64_t>(memory_bytes),
          .l2_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
          .max_threads_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
          .max_threads_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
          .max_blocks_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
          .registers_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
          .max_shared_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
          .shared_bytes_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
          .clock_hertz = 1e3 * attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)};
}

bool is_under_mps(CUdevice handle) {
  // CU_DEVICE_ATTRIBUTE_MPS_ENABLED, which the first headers and drivers of CUDA 12 lack.
  constexpr auto mps_enabled = static_cast<CUdevice_attribute>(133);
  int is_enabled = 0;
  if (driver().device_attribute(&is_enabled, mps_enabled, handle) == CUDA_SUCCESS) return is_enabled != 0;
  const char* pipes = std::getenv("CUDA_MPS_PIPE_DIRECTORY");
  std::error_code unreadable;
  return std::filesystem::exists(Path(pipes != nullptr ? pipes : "/tmp/nvidia-mps") / "control", unreadable);
}

}  // namespace

std::string uuid_of(int ordinal) {
  const CUdevice handle = device_at(ordinal);
  CUuuid uuid{};
  // At the version that is resolved, this gives a MIG instance's own UUID and not its parent's.
  check(driver().device_uuid(&uuid, handle), "describing the GPU");
  std::string text = name_of(handle).find(" MIG ") == std::string::npos ? "GPU" : "MIG";
  const char* byte = uuid.bytes;
  for (const int group_bytes : {4, 2, 2, 2, 6}) {
    text += '-';
    for (int index = 0; index < group_bytes; ++index) text += formatted("{:02x}", static_cast<unsigned char>(*byte++));
  }
  return text;
}

DeviceList list_devices() {
  int version = 0;
  check(driver().get_version(&version), "listing GPUs");
  int count = 0;
  check(driver().device_count(&count), "listing GPUs");
  DeviceList list{.driver = formatted("{}.{}", version / 1000, version % 1000 / 10)};
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    const CUdevice handle = device_at(ordinal);
    list.cards.push_back({.device = describe(handle), .uuid = uuid_of(ordinal), .is_under_mps = is_under_mps(handle)});
  }
  return list;
}

void use_device(int ordinal) {
  CUcontext context = nullptr;
  check(driver().context_retain(&context, device_at(ordinal)), "opening the GPU");
  check(driver().context_set(context), "opening the GPU");
}

}  // namespace rooftune
