// From an expression's tree to C++ that calls kernels/common/python_math.h.
#pragma once

#include <functional>
#include <string>

#include "tuner/spec/expression_tree.h"

namespace rooftune::language {

/// See Expression::to_cpp.
std::string generate_cpp(const Tree& tree, const std::function<std::string(const std::string&)>& code_for);

}  // namespace rooftune::language
