// The program for a plan: macros, the user's source, `Config`, and a table that describes what the plan passes.
#pragma once

#include "tuner/compile/nvrtc.h"
#include "tuner/protocol/messages.h"

namespace rooftune {

/// The table of harness::Slot. For each launch it has the number of parameters, as an offset, and then the arguments;
/// after the launches come the constants. A value is one slot, followed by a slot for each member that the plan gives.
constexpr std::string_view slots_symbol = "rooftune_slots";

/// Compiler messages about what the spec wrote have a file name that starts with this, and goes on with the field.
constexpr std::string_view spec_file_prefix = "spec:";

/// Its names are the kernels of `all_launches`, then the constants.
Program make_program(const Build& build);

}  // namespace rooftune
