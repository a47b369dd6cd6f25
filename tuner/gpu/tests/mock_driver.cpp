#include "tuner/gpu/tests/mock_driver.h"

#include <cuda.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <thread>

namespace rooftune::testing {
namespace {

struct Listed {
  std::string_view name;
  int sm_count;
  std::size_t memory_mebibytes;
  unsigned char uuid_byte;
  unsigned char parent_uuid_byte;
};

constexpr std::array listed{Listed{"NVIDIA H100 80GB HBM3", 132, 81079, 0xA0, 0xA0},
                            Listed{"NVIDIA H100 80GB HBM3 MIG 1g.10gb", 16, 9984, 0xB1, 0xB0},
                            Listed{"NVIDIA H100 80GB HBM3 MIG 1g.10gb", 16, 9984, 0xB2, 0xB0},
                            Listed{"NVIDIA H100 80GB HBM3 MIG 7g.80gb", 132, 80896, 0xC1, 0xC0}};

double clock_microseconds = 0;
int pending_queries = 0;

template <class Value, class Given>
CUresult give(Value* result, Given value) {
  *result = static_cast<Value>(value);
  return CUDA_SUCCESS;
}

CUresult succeed() { return CUDA_SUCCESS; }

CUresult name(char* text, int size, CUdevice device) {
  return give(text + listed.at(device).name.copy(text, size - 1), '\0');
}

template <unsigned char Listed::* Byte>
CUresult uuid(CUuuid* result, CUdevice device) {
  std::memset(result, listed.at(device).*Byte, sizeof *result);
  return CUDA_SUCCESS;
}

CUresult attribute(int* value, int which, CUdevice device) {
  constexpr int mps_enabled = 133;
  switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return give(value, 9);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return give(value, 0);
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return give(value, listed.at(device).sm_count);
    case CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE: return give(value, 1 << 22);
    case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR: return give(value, 1 << 16);
    case mps_enabled:
      if (std::getenv("MOCK_DRIVER_MPS") != nullptr) return give(value, 1);
      if (const std::optional<bool> is_under_mps = mock_driver().is_under_mps) return give(value, *is_under_mps);
      return CUDA_ERROR_INVALID_VALUE;
    default: return give(value, 1024);
  }
}

CUresult memory_info(std::size_t* free_bytes, std::size_t* total_bytes) {
  *free_bytes = *total_bytes = mock_driver().memory_bytes;
  for (const auto& [address, bytes] : mock_driver().allocations) *free_bytes -= bytes;
  return CUDA_SUCCESS;
}

CUresult allocate(CUdeviceptr* address, std::size_t bytes) {
  static CUdeviceptr last = 0;
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  memory_info(&free_bytes, &total_bytes);
  if (bytes > free_bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  mock_driver().allocations[++last] = bytes;
  return give(address, last);
}

CUresult release(CUdeviceptr address) {
  return mock_driver().allocations.erase(address) == 1 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult load_module(void** module) {
  ++mock_driver().modules_loaded;
  ++mock_driver().modules_held;
  return give(module, &mock_driver());
}

CUresult unload_module() { return give(&mock_driver().modules_held, mock_driver().modules_held - 1); }

CUresult launch(CUfunction /*function*/, unsigned blocks) {
  MockDriver& mock = mock_driver();
  clock_microseconds += blocks + mock.launch_delay_microseconds + (mock.launches % 4 == 0 ? 1 : 0);
  pending_queries = mock.launches++ < mock.loaded_launches ? 2 : 0;
  return CUDA_SUCCESS;
}

CUresult query() {
  if (pending_queries == 0) return CUDA_SUCCESS;
  if (--pending_queries > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return CUDA_ERROR_NOT_READY;
}

/// Room for a gate's ticket or an event's time.
CUresult create_word(void** word) { return give(word, new double()); }

CUresult destroy_word(const double* word) {
  delete word;
  return CUDA_SUCCESS;
}

CUresult elapsed(float* milliseconds, const double* start, const double* stop) {
  return give(milliseconds, (*stop - *start + 2) / 1000);
}

template <class Function>
void* address_of(Function function) {
  return reinterpret_cast<void*>(+function);
}

/// Each takes only the leading arguments that it needs.
void* look_up(std::string_view function, int version) {
  const std::map<std::string_view, void*> functions{
      {"cuDriverGetVersion", address_of([](int* result) { return give(result, 13000); })},
      {"cuGetErrorName", address_of([] { return CUDA_ERROR_INVALID_VALUE; })},
      {"cuDeviceGetCount", address_of([](int* count) { return give(count, listed.size()); })},
      {"cuDeviceGet", address_of(give<CUdevice, int>)},
      {"cuDeviceGetName", address_of(name)},
      {"cuDeviceGetUuid", address_of(version < 11040 ? uuid<&Listed::parent_uuid_byte> : uuid<&Listed::uuid_byte>)},
      {"cuDeviceGetAttribute", address_of(attribute)},
      {"cuDeviceTotalMem", address_of([](std::size_t* bytes, CUdevice device) {
         return give(bytes, listed.at(device).memory_mebibytes << 20U);
       })},
      {"cuMemGetInfo", address_of(memory_info)},
      {"cuMemAlloc", address_of(allocate)},
      {"cuMemFree", address_of(release)},
      {"cuMemHostAlloc", address_of(create_word)},
      {"cuMemFreeHost", address_of(destroy_word)},
      {"cuModuleLoadData", address_of(load_module)},
      {"cuModuleUnload", address_of(unload_module)},
      {"cuLaunchKernel", address_of(launch)},
      {"cuStreamQuery", address_of(query)},
      {"cuEventCreate", address_of(create_word)},
      {"cuEventDestroy", address_of(destroy_word)},
      {"cuEventRecord", address_of([](double* event) { return give(event, clock_microseconds); })},
      {"cuEventElapsedTime", address_of(elapsed)}};
  return functions.contains(function) ? functions.at(function) : address_of(succeed);
}

}  // namespace

MockDriver& mock_driver() {
  static MockDriver state;
  return state;
}

}  // namespace rooftune::testing

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name): the driver's
extern "C" CUresult cuGetProcAddress_v2(const char* function, void** address, int version, cuuint64_t /*flags*/,
                                        CUdriverProcAddressQueryResult* /*status*/) {
  return rooftune::testing::give(address, rooftune::testing::look_up(function, version));
}
