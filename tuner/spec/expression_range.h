// Arithmetic on doubles, which agree with Python's integers below 2^53, and on ranges of them.
#pragma once

#include <cmath>
#include <limits>
#include <span>

#include "tuner/spec/expression_tree.h"

namespace rooftune::language {

/// Stands for a value, or an error, that only the Evaluator can give. It spreads to all that depends on it.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

inline double exact(double number) { return std::abs(number) < 0x1p53 ? number : unknown; }

/// The result of an operation, or `unknown`. Operands that it lacks are ignored.
double estimate(Operation operation, double first, double second, double third);

/// The least and greatest that a term may be. Both are `unknown` if it may be an error.
struct Range {
  double low = 0;
  double high = 0;
};

inline bool is_known(Range range) { return !std::isnan(range.low); }
inline bool is_never(Range range) { return range.low == 0 && range.high == 0; }
inline bool is_always(Range range) { return range.low > 0 || range.high < 0; }

Range range_of(std::span<const double> numbers);
Range either(Range first, Range second);

/// Of an operation on one operand, which is then given twice, or on two.
Range bounds(Operation operation, Range first, Range second);

}  // namespace rooftune::language
