#pragma once

#include "tuner/compile/binary_cache.h"
#include "tuner/protocol/messages.h"

namespace rooftune {

/// Compiles a plan, unless the cache has its program, and binds its arguments.
Built build_plan(const Build& build, const BinaryCache& cache);

}  // namespace rooftune
