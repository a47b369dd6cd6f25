// Loaded machine code.
#pragma once

#include <array>
#include <string>

#include "tuner/gpu/memory.h"
#include "tuner/protocol/executable.h"

namespace rooftune {

class Module {
 public:
  explicit Module(const Blob& cubin);

  [[nodiscard]] CUfunction function(const std::string& symbol) const;
  [[nodiscard]] Span global(const std::string& symbol) const;

  /// Queues one of rooftune's own kernels. Each argument must have its parameter's size.
  template <class... Arguments>
  void launch(const std::string& symbol, std::int64_t blocks, int threads, Arguments... arguments) const {
    std::array<void*, sizeof...(Arguments) + 1> pointers{static_cast<void*>(&arguments)...};
    check(driver().launch(function(symbol), blocks, 1, 1, threads, 1, 1, 0, nullptr, pointers.data(), nullptr), symbol);
  }

 private:
  Owned<CUmodule, &Driver::module_unload> module_;
};

}  // namespace rooftune
