// Which of a problem's fields may vary at run time without changing the code.
#pragma once

#include <set>
#include <string>

#include "tuner/spec/spec.h"

namespace rooftune {

/// The integer fields that the shape of an input or output depends on, unless they reach the compiler through a
/// kernel's name, an element type or a macro.
std::set<std::string> size_fields(const Spec& spec);

/// The size fields, and those that the spec lists as `varying`.
std::set<std::string> varying_fields(const Spec& spec);

/// The rest: a winner is never carried across a change in one of these.
std::set<std::string> fixed_fields(const Spec& spec);

/// Whether a field is an integer in every problem and does not reach the compiler.
bool can_vary(const Spec& spec, const std::string& field);

}  // namespace rooftune
