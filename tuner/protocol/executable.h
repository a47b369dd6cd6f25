// A plan that has been compiled, with its arguments packed as its kernels take them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernels/harness/parameters.h"
#include "models/counts.h"
#include "tuner/spec/plan.h"

namespace rooftune {

/// Bytes that are not text.
struct Blob {
  std::string bytes;
};

/// Eight bytes of a packed value that become a buffer's address, or a view's handle, once it exists.
struct Patch {
  std::int64_t offset = 0;
  std::string name;
};

struct Packed {
  Blob value;
  std::vector<Patch> patches;
};

struct BoundLaunch {
  std::string symbol;
  std::vector<Packed> parameters;
  Resources resources;      ///< as the cubin states them, with the launch's dynamic shared memory
  int bounded_threads = 0;  ///< the most that its `__launch_bounds__` allow; 0 if it has none
};

struct BoundConstant {
  std::string symbol;
  std::string buffer;  ///< whose data it gets, if any
  Packed packed;       ///< otherwise
};

struct Executable {
  Plan plan;
  Blob cubin;
  Blob offsets_cubin;                 ///< has `offsets_kernel(buffer)` for each buffer with `offset_code`
  std::vector<BoundLaunch> launches;  ///< one for each of `all_launches(plan)`
  std::vector<BoundConstant> constants;
  std::string code_digest;    ///< equal for identical machine code, launched identically
  bool has_variables = true;  ///< its code refers to a `__device__` variable, so a run may leave state in the module
};

/// The set-up launches, then the timed ones.
std::vector<Launch> all_launches(const Plan& plan);

/// The most of each that one of the timed launches uses.
Resources resources_of(const Executable& executable);

/// The buffer that a constant takes its data from, or null if it is a scalar or a struct.
const Buffer* buffer_of(const Constant& constant, const Plan& plan);

harness::ScalarFormat format_of(ScalarType type);

}  // namespace rooftune
