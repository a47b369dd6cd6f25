// The program for a plan: macros, the user's source, `Config`, and a table that describes what the plan passes.
#pragma once

#include <optional>
#include <span>

#include "tuner/compile/compiler.h"

namespace rooftune {

/// The table of harness::Slot. For each launch it has the number of parameters, as an offset, and then the arguments;
/// after the launches come the constants. A value is one slot, followed by a slot for each member that the plan gives.
std::string slots_symbol(std::size_t member = 0);

/// Compiler messages about what the spec wrote have a file name that starts with this, and goes on with the field.
constexpr std::string_view spec_file_prefix = "spec:";

/// Its names are the kernels of `all_launches`, then the constants.
Program make_program(const Build& build);

/// One program for builds that differ only in their plans, and not in their macros. It has the names of each in turn.
Program make_program(std::span<const Build> batch);

/// The same for builds whose macros differ, each of which gets a copy of the source. Nothing if it cannot be repeated.
std::optional<Program> make_repeating_program(std::span<const Build> batch);

}  // namespace rooftune
