// Compiling several configurations as one program, which parses their headers once.
#pragma once

#include <optional>
#include <span>

#include "tuner/compile/compiler.h"

namespace rooftune {

bool differ_in_macros(std::span<const Build> batch);

/// The binary of each build, all with the same cubin. A build has none if it may not get the machine code that it would
/// get alone. The list is empty if the program has errors.
std::vector<std::optional<Binary>> compile_together(std::span<const Build> batch);

}  // namespace rooftune
