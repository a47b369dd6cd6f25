// From an expression's text to its tree.
#pragma once

#include <string_view>

#include "tuner/spec/expression_tree.h"

namespace rooftune::language {

/// Throws an InputError.
Tree parse(std::string_view text);

}  // namespace rooftune::language
