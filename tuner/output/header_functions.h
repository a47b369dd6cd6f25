// A kernel's launch geometry and buffer layouts as C++, generated from the spec's expressions.
#pragma once

#include <string>

#include "tuner/spec/spec.h"

namespace rooftune {

/// Function templates on `Config`, for a namespace that has the kernel's `Problem`.
std::string functions_text(const Spec& spec);

/// What a field is called in a `Problem`.
std::string field_member(const std::string& field);

}  // namespace rooftune
