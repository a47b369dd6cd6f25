// Which of a problem's fields may vary at run time without changing the code.
#pragma once

#include <set>
#include <string>

#include "tuner/spec/spec.h"

namespace rooftune {

/// The fields that a winner cannot be carried across: strings, booleans, and those that reach the compiler through a
/// kernel's name, an element type or a macro.
std::set<std::string> fixed_fields(const Spec& spec);

/// The other integer fields that the shape of an input or output depends on.
std::set<std::string> size_fields(const Spec& spec);

}  // namespace rooftune
