// In a namespace, a source's function would hide CUDA's of the same name, where it is meant to overload them.
#pragma once

#include "tuner/compile/compiler.h"

namespace rooftune {

/// A using-declaration for each identifier of the build's sources that is already global at the end of `opening`.
const std::string& using_global_names(const Program& opening, const Build& build);

}  // namespace rooftune
