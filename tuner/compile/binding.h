// Checks a plan's arguments against the compiled kernels, and packs them.
#pragma once

#include <span>

#include "tuner/protocol/executable.h"

namespace rooftune {

/// Sets the launches and constants of an executable that has its plan. `slots` and `symbols` are in the order that
/// program.h describes. Throws an InputError that starts with the spec's field.
void bind_arguments(Executable& executable, std::span<const harness::Slot> slots, std::span<const std::string> symbols);

}  // namespace rooftune
