#include "tuner/gpu/workspace.h"

#include <algorithm>

#include "tuner/support/hash.h"

namespace rooftune {

Region Workspace::region(const std::string& name, std::int64_t bytes) {
  constexpr std::int64_t guard_bytes = std::int64_t{256} * 1024;
  constexpr std::int64_t spare_fraction = 32;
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

std::shared_ptr<const Module> Workspace::module_of(const Executable& executable) {
  constexpr std::size_t most_kept = 16;  // more than a final has configurations
  if (executable.has_variables || !executable.constants.empty()) return std::make_shared<Module>(executable.cubin);
  const std::string cubin_digest = digest({executable.cubin.bytes});
  if (const auto kept = std::ranges::find(modules_, cubin_digest, &Loaded::cubin_digest); kept != modules_.end()) {
    modules_.splice(modules_.begin(), modules_, kept);
  } else {
    modules_.push_front({.cubin_digest = cubin_digest, .module = std::make_shared<Module>(executable.cubin)});
  }
  if (modules_.size() > most_kept) modules_.pop_back();
  return modules_.front().module;
}

}  // namespace rooftune
