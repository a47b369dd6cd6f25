#pragma once

#include "tuner/compile/compiler.h"

namespace rooftune {

CompilerInfo describe_nvrtc();

/// Leaves the binary's variables undescribed.
Binary compile_with_nvrtc(const Program& program, const std::string& precompiled_folder);

}  // namespace rooftune
