#include "tuner/spec/expression_range.h"

#include <algorithm>
#include <array>

namespace rooftune::language {
namespace {

constexpr Range any_range{unknown, unknown};

/// Of whole numbers, rounded down.
double quotient(double left, double right) {
  if (std::isunordered(left, right) || right == 0) return unknown;
  const auto dividend = static_cast<std::int64_t>(left);
  const auto divisor = static_cast<std::int64_t>(right);
  if (static_cast<double>(dividend) != left || static_cast<double>(divisor) != right) return unknown;
  const bool was_rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
  return static_cast<double>((dividend / divisor) - (was_rounded_up ? 1 : 0));  // NOLINT(bugprone-integer-division)
}

double choose(double condition, double if_true, double if_false) {
  if (std::isnan(condition)) return unknown;
  return condition != 0 ? if_true : if_false;
}

double compared(double left, double right, bool result) {
  return std::isunordered(left, right) ? unknown : static_cast<double>(result);
}

/// For a function that only rises or only falls with each operand.
template <class Function>
Range at_corners(Range first, Range second, const Function& function) {
  return range_of(std::array{exact(function(first.low, second.low)), exact(function(first.low, second.high)),
                             exact(function(first.high, second.low)), exact(function(first.high, second.high))});
}

Range at_corners(Range first, Range second, Operation operation) {
  return at_corners(first, second, [&](double left, double right) { return estimate(operation, left, right, 0); });
}

Range negated(Range range) { return {-range.high, -range.low}; }

Range magnitudes(Range range) {
  return is_always(range) && range.low < 0 ? negated(range)
                                           : Range{std::max(range.low, 0.0), std::max(range.high, -range.low)};
}

Range remainders(Range first, Range second) {
  if (!is_always(second)) return any_range;
  const bool stays_in_one_period =
      second.low == second.high && quotient(first.low, second.low) == quotient(first.high, second.low);
  return stays_in_one_period ? at_corners(first, second, Operation::modulo) : either({0, 0}, second);
}

Range powers(Range base, Range exponent) {
  const auto power = [](double left, double right) { return std::pow(left, right); };
  if (base.low > 0 || (base.low == 0 && exponent.low > 0)) return at_corners(base, exponent, power);
  if (exponent.low != exponent.high || exponent.low < 0 || exponent.low != std::trunc(exponent.low)) return any_range;
  return at_corners(std::fmod(exponent.low, 2) == 0 ? magnitudes(base) : base, exponent, power);
}

Range bit_bounds(Operation operation, Range first, Range second) {
  if (first.low < 0 || second.low < 0) return any_range;
  const auto shifted = [&](double bits, double places) {
    return std::floor(bits * std::exp2(operation == Operation::shift_left ? places : -places));
  };
  switch (operation) {
    case Operation::bit_and: return {0, std::min(first.high, second.high)};
    case Operation::bit_or:
    case Operation::bit_xor: return range_of(std::array{0.0, exact(first.high + second.high)});
    default: return at_corners(first, second, shifted);
  }
}

/// Both operands are known.
Range arithmetic_bounds(Operation operation, Range first, Range second) {
  using enum Operation;
  switch (operation) {
    case add:
    case subtract:
    case multiply:
    case negate:
    case less: return at_corners(first, second, operation);
    case divide:
    case floor_divide: return is_always(second) ? at_corners(first, second, operation) : any_range;
    case ceil_div: return negated(arithmetic_bounds(floor_divide, negated(first), second));
    case modulo: return remainders(first, second);
    case power: return powers(first, second);
    case absolute: return magnitudes(first);
    case to_int: return {std::trunc(first.low), std::trunc(first.high)};
    case to_float: return first;
    case minimum: return {std::min(first.low, second.low), std::min(first.high, second.high)};
    case maximum: return {std::max(first.low, second.low), std::max(first.high, second.high)};
    case bit_and:
    case bit_or:
    case bit_xor:
    case shift_left:
    case shift_right: return bit_bounds(operation, first, second);
    case logical_not: return {is_never(first) ? 1.0 : 0.0, is_always(first) ? 0.0 : 1.0};
    case equal: return {0, first.high < second.low || second.high < first.low ? 0.0 : 1.0};
    default: return any_range;
  }
}

}  // namespace

double estimate(Operation operation, double first, double second, double third) {
  switch (operation) {
    case Operation::add: return exact(first + second);
    case Operation::subtract: return exact(first - second);
    case Operation::multiply: return exact(first * second);
    case Operation::divide: return second == 0 ? unknown : exact(first / second);
    case Operation::floor_divide: return quotient(first, second);
    case Operation::modulo: return first - exact(second * quotient(first, second));
    case Operation::negate: return -first;
    case Operation::absolute: return std::abs(first);
    case Operation::equal: return compared(first, second, first == second);
    case Operation::less: return compared(first, second, first < second);
    case Operation::logical_not: return choose(first, 0, 1);
    case Operation::logical_and: return choose(first, second, first);
    case Operation::logical_or: return choose(first, first, second);
    case Operation::conditional: return choose(first, second, third);
    default: return unknown;
  }
}

Range range_of(std::span<const double> numbers) {
  if (std::ranges::any_of(numbers, [](double number) { return std::isnan(number); })) return any_range;
  const auto [low, high] = std::ranges::minmax(numbers);
  return {low, high};
}

Range either(Range first, Range second) { return range_of(std::array{first.low, first.high, second.low, second.high}); }

Range bounds(Operation operation, Range first, Range second) {
  if (!is_known(first)) return any_range;
  if (operation == Operation::logical_and) {
    if (is_never(first)) return first;
    return is_always(first) ? second : either({0, 0}, second);
  }
  if (operation == Operation::logical_or) {
    return is_always(first) ? first : either(is_never(first) ? second : first, second);
  }
  return is_known(second) ? arithmetic_bounds(operation, first, second) : any_range;
}

}  // namespace rooftune::language
