// The memory that kernels under test are given. It is kept from one to the next, so all are timed on the same pages.
#pragma once

#include <map>
#include <string>

#include "tuner/gpu/memory.h"

namespace rooftune {

/// A buffer's bytes, between two guard bands that touch them.
struct Region {
  Span before;
  Span data;
  Span after;
};

class Workspace {
 public:
  /// Valid until the same name is asked for again.
  Region region(const std::string& name, std::int64_t bytes) {
    DeviceMemory& memory = allocations_[name];
    if (memory.span().bytes < bytes + (2 * guard_bytes)) {
      memory = {};
      // Spare room lets most padded layouts fit without another allocation.
      memory = DeviceMemory(bytes + (bytes / spare_fraction) + (2 * guard_bytes), formatted("\"{}\"", name));
    }
    const CUdeviceptr start = memory.address() + guard_bytes;
    return {.before = {.address = memory.address(), .bytes = guard_bytes},
            .data = {.address = start, .bytes = bytes},
            .after = {.address = start + bytes, .bytes = guard_bytes}};
  }

 private:
  static constexpr std::int64_t guard_bytes = std::int64_t{256} * 1024;
  static constexpr std::int64_t spare_fraction = 32;

  std::map<std::string, DeviceMemory> allocations_;
};

}  // namespace rooftune
