// The CUDA driver, opened at run time. All work goes to the default stream.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include <memory>
#include <string_view>
#include <type_traits>

#include "tuner/support/errors.h"

namespace rooftune {

// Each function is resolved at the version of its typedef, since several have changed their signature.
#define ROOFTUNE_DRIVER_FUNCTIONS(FUNCTION)                  \
  FUNCTION(init, cuInit, 2000)                               \
  FUNCTION(get_version, cuDriverGetVersion, 2020)            \
  FUNCTION(get_error_name, cuGetErrorName, 6000)             \
  FUNCTION(device_count, cuDeviceGetCount, 2000)             \
  FUNCTION(device_get, cuDeviceGet, 2000)                    \
  FUNCTION(device_name, cuDeviceGetName, 2000)               \
  FUNCTION(device_uuid, cuDeviceGetUuid, 11040)              \
  FUNCTION(device_attribute, cuDeviceGetAttribute, 2000)     \
  FUNCTION(device_memory, cuDeviceTotalMem, 3020)            \
  FUNCTION(context_retain, cuDevicePrimaryCtxRetain, 7000)   \
  FUNCTION(context_set, cuCtxSetCurrent, 4000)               \
  FUNCTION(synchronize, cuStreamSynchronize, 2000)           \
  FUNCTION(query, cuStreamQuery, 2000)                       \
  FUNCTION(memory_info, cuMemGetInfo, 3020)                  \
  FUNCTION(allocate, cuMemAlloc, 3020)                       \
  FUNCTION(release, cuMemFree, 3020)                         \
  FUNCTION(allocate_host, cuMemHostAlloc, 2020)              \
  FUNCTION(release_host, cuMemFreeHost, 2000)                \
  FUNCTION(upload, cuMemcpyHtoD, 3020)                       \
  FUNCTION(download, cuMemcpyDtoH, 3020)                     \
  FUNCTION(copy, cuMemcpyDtoDAsync, 3020)                    \
  FUNCTION(copy_2d, cuMemcpy2DAsync, 3020)                   \
  FUNCTION(copy_2d_any_pitch, cuMemcpy2DUnaligned, 3020)     \
  FUNCTION(set_bytes, cuMemsetD8Async, 3020)                 \
  FUNCTION(module_load, cuModuleLoadData, 2000)              \
  FUNCTION(module_unload, cuModuleUnload, 2000)              \
  FUNCTION(module_function, cuModuleGetFunction, 2000)       \
  FUNCTION(module_global, cuModuleGetGlobal, 3020)           \
  FUNCTION(function_attribute, cuFuncGetAttribute, 2020)     \
  FUNCTION(set_function_attribute, cuFuncSetAttribute, 9000) \
  FUNCTION(launch, cuLaunchKernel, 4000)                     \
  FUNCTION(event_create, cuEventCreate, 2000)                \
  FUNCTION(event_destroy, cuEventDestroy, 4000)              \
  FUNCTION(event_record, cuEventRecord, 2000)                \
  FUNCTION(event_elapsed, cuEventElapsedTime, 2000)          \
  FUNCTION(array_create, cuArray3DCreate, 3020)              \
  FUNCTION(array_destroy, cuArrayDestroy, 2000)              \
  FUNCTION(texture_create, cuTexObjectCreate, 5000)          \
  FUNCTION(texture_destroy, cuTexObjectDestroy, 5000)        \
  FUNCTION(surface_create, cuSurfObjectCreate, 5000)         \
  FUNCTION(surface_destroy, cuSurfObjectDestroy, 5000)

struct Driver {
#define ROOFTUNE_DECLARE(member, function, version) PFN_##function##_v##version member = nullptr;
  ROOFTUNE_DRIVER_FUNCTIONS(ROOFTUNE_DECLARE)
#undef ROOFTUNE_DECLARE
};

/// Opens and initialises the driver on first use. Throws an EnvironmentError if there is none, or no GPU.
const Driver& driver();

/// Something that the GPU refused or failed to do.
class GpuError : public Error {
 public:
  using Error::Error;
};

/// Such as "CUDA_ERROR_LAUNCH_FAILED".
std::string error_name(CUresult status);

void check(CUresult status, std::string_view action);

/// Waits for the queued work, and throws if it faulted.
void synchronize();

/// Releases a handle. That fails once the context is lost, when there is nothing left to release.
template <auto Destroy>
struct Release {
  template <class Handle>
  void operator()(Handle* handle) const {
    (driver().*Destroy)(handle);
  }
};

/// Owns a handle of pointer type.
template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<Destroy>>;

/// Owns a handle of integer type: an address, a texture or a surface.
template <auto Destroy>
class OwnedNumber {
 public:
  explicit OwnedNumber(unsigned long long number = 0) : number_(number) {}
  ~OwnedNumber() {  // NOLINT(bugprone-exception-escape): the driver is open once there is a handle
    if (number_ != 0) (driver().*Destroy)(number_);
  }
  OwnedNumber(OwnedNumber&& other) noexcept { std::swap(number_, other.number_); }
  OwnedNumber& operator=(OwnedNumber&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  [[nodiscard]] unsigned long long get() const { return number_; }

 private:
  unsigned long long number_ = 0;
};

}  // namespace rooftune
