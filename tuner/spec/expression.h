// The expression language: Python's syntax and meaning over knobs, problem fields and device facts.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "tuner/support/scalar.h"

namespace rooftune {

class Expression {
 public:
  /// The names that it reads, other than functions and its own comprehension variables.
  [[nodiscard]] std::set<std::string> names() const;

  /// Throws an InputError that starts with the file and field.
  [[nodiscard]] Scalar evaluate(const Assignment& scope) const;

  /// C++17 with the same meaning, constexpr on host and device, given kernels/common/python_math.h. `code_for` gives
  /// the C++ for a name: any integer type, bool, double or rooftune::Choice. Throws an InputError if there is none.
  [[nodiscard]] std::string to_cpp(const std::function<std::string(const std::string&)>& code_for) const;
};

}  // namespace rooftune
