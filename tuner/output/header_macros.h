// The part of a header that serves kernels whose knobs are macros.
#pragma once

#include <string>
#include <vector>

#include "tuner/output/header_tunings.h"

namespace rooftune {

/// The definitions for each kernel's selected device and problem. They go last, since a macro may have any name.
std::string macros_text(const std::vector<std::vector<Tuning>>& kernels);

/// `code`, unaffected by macros that are named after the spec's macro knobs and were defined before the header.
std::string shielded_from_macros(const Spec& spec, const std::string& code);

}  // namespace rooftune
