#include "tuner/gpu/driver.h"

#include <dlfcn.h>

namespace rooftune {
namespace {

std::string name_from(const Driver& functions, CUresult status) {
  const char* name = nullptr;
  if (functions.get_error_name(status, &name) != CUDA_SUCCESS)
    return formatted("CUDA error {}", static_cast<int>(status));
  return name;
}

Driver open_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr) throw EnvironmentError("no usable GPU: the NVIDIA driver (libcuda.so.1) is not installed");
  const auto look_up = reinterpret_cast<PFN_cuGetProcAddress_v12000>(dlsym(library, "cuGetProcAddress_v2"));
  const auto resolve = [&](const char* name, int version) {
    void* address = nullptr;
    if (look_up != nullptr) look_up(name, &address, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr);
    if (address == nullptr) throw EnvironmentError("no usable GPU: the NVIDIA driver is a stub, or older than CUDA 12");
    return address;
  };
  Driver functions;
#define ROOFTUNE_RESOLVE(member, function, version) \
  functions.member = reinterpret_cast<PFN_##function##_v##version>(resolve(#function, version));
  ROOFTUNE_DRIVER_FUNCTIONS(ROOFTUNE_RESOLVE)
#undef ROOFTUNE_RESOLVE
  if (const CUresult status = functions.init(0); status != CUDA_SUCCESS) {
    throw EnvironmentError("no usable GPU: the NVIDIA driver says {}", name_from(functions, status));
  }
  return functions;
}

}  // namespace

const Driver& driver() {
  static const Driver functions = open_driver();
  return functions;
}

std::string error_name(CUresult status) { return name_from(driver(), status); }

void check(CUresult status, std::string_view action) {
  if (status == CUDA_ERROR_OUT_OF_MEMORY) throw OutOfMemory("{}: the GPU has too little free memory", action);
  if (status != CUDA_SUCCESS) throw GpuError("{}: {}", action, error_name(status));
}

void synchronize() { check(driver().synchronize(nullptr), "running"); }

}  // namespace rooftune
