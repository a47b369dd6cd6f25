#include "tuner/gpu/module.h"

namespace rooftune {

Module::Module(const Blob& cubin) {
  CUmodule module = nullptr;
  const CUresult status = driver().module_load(&module, cubin.bytes.data());
  check(status, "loading compiled code (is the driver older than the CUDA toolkit?)");
  module_.reset(module);
}

CUfunction Module::function(const std::string& symbol) const {
  CUfunction found = nullptr;
  check(driver().module_function(&found, module_.get(), symbol.c_str()), symbol);
  return found;
}

Span Module::global(const std::string& symbol) const {
  CUdeviceptr address = 0;
  std::size_t bytes = 0;
  check(driver().module_global(&address, &bytes, module_.get(), symbol.c_str()), symbol);
  return {.address = address, .bytes = static_cast<std::int64_t>(bytes)};
}

}  // namespace rooftune
