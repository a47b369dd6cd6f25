#include "tuner/spec/expression_value.h"

#include <cmath>
#include <limits>

#include "kernels/common/choice.h"
#include "kernels/common/python_math.h"
#include "tuner/support/errors.h"

namespace rooftune::language {
namespace {

using Number = python::Value;

Number as_number(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  throw InputError("expected a number, not {}", describe(value));
}

Value from_number(Number number) {
  if (!python::is_real(number)) return std::int64_t{number.integer};
  if (std::isnan(number.real)) throw InputError("the result is not a real number");
  if (std::isinf(number.real)) throw InputError("floating-point overflow");
  return number.real;
}

[[noreturn]] void fail_on_overflow() { throw InputError("64-bit integer overflow"); }

bool power_overflows(std::int64_t base, std::int64_t exponent) {
  if (base >= -1 && base <= 1) return false;
  for (std::int64_t product = 1; exponent > 0; --exponent) {
    if (__builtin_mul_overflow(product, base, &product)) return true;
  }
  return false;
}

bool overflows(Operation operation, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  switch (operation) {
    case Operation::add: return __builtin_add_overflow(left, right, &result);
    case Operation::subtract: return __builtin_sub_overflow(left, right, &result);
    case Operation::multiply: return __builtin_mul_overflow(left, right, &result);
    case Operation::floor_divide:
    case Operation::ceil_div: return left == std::numeric_limits<std::int64_t>::min() && right == -1;
    case Operation::power: return power_overflows(left, right);
    case Operation::shift_left: return python::shift_right(python::shift_left(left, right), right).integer != left;
    default: return false;
  }
}

Number divisor(Number number) {
  if (number.real == 0) throw InputError("division by zero");
  return number;
}

Number checked_power(Number base, Number exponent) {
  if (exponent.real < 0) return std::pow(divisor(base).real, exponent.real);
  return python::any_real(base, exponent) ? Number(std::pow(base.real, exponent.real)) : python::power(base, exponent);
}

Value arithmetic(Operation operation, Number left, Number right) {
  if (!python::any_real(left, right) && overflows(operation, left.integer, right.integer)) fail_on_overflow();
  switch (operation) {
    case Operation::add: return from_number(python::add(left, right));
    case Operation::subtract: return from_number(python::subtract(left, right));
    case Operation::multiply: return from_number(python::multiply(left, right));
    case Operation::divide: return from_number(python::divide(left, divisor(right)));
    case Operation::floor_divide: return from_number(python::floor_divide(left, divisor(right)));
    case Operation::modulo: return from_number(python::modulo(left, divisor(right)));
    case Operation::ceil_div: return from_number(python::ceil_div(left, divisor(right)));
    case Operation::shift_left: return from_number(python::shift_left(left, right));
    case Operation::shift_right: return from_number(python::shift_right(left, right));
    default: return from_number(checked_power(left, right));
  }
}

Value shift(Operation operation, std::int64_t integer, std::int64_t bits) {
  if (bits < 0) throw InputError("negative shift count");
  return arithmetic(operation, integer, bits);
}

/// A bitwise operation on two booleans gives a boolean.
Value bitwise(std::int64_t result, const Value& left, const Value& right) {
  return std::holds_alternative<bool>(left) && std::holds_alternative<bool>(right) ? Value(result != 0) : Value(result);
}

Value truncate(Number number) {
  if (python::is_real(number) && (number.real < -0x1p63 || number.real >= 0x1p63)) fail_on_overflow();
  return from_number(python::to_int(number));
}

}  // namespace

const std::string* text_in(const Value& value) {
  const auto* text = std::get_if<const std::string*>(&value);
  return text != nullptr ? *text : nullptr;
}

const List* list_in(const Value& value) {
  const auto* list = std::get_if<const List*>(&value);
  return list != nullptr ? *list : nullptr;
}

std::string describe(const Value& value) {
  if (const std::string* text = text_in(value)) return formatted("the string \"{}\"", one_line(*text));
  if (const auto* real = std::get_if<double>(&value)) return to_constant(*real);
  return list_in(value) != nullptr ? "a list" : to_text(as_scalar(value));
}

Value view_of(const Scalar& scalar) {
  if (const auto* integer = std::get_if<std::int64_t>(&scalar)) return *integer;
  if (const auto* real = std::get_if<double>(&scalar)) return *real;
  if (const auto* flag = std::get_if<bool>(&scalar)) return *flag;
  return &std::get<std::string>(scalar);
}

bool is_true(const Value& value) {
  if (const std::string* text = text_in(value)) return !text->empty();
  if (const List* list = list_in(value)) return !list->items.empty();
  return as_real(value) != 0;
}

Scalar as_scalar(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const std::string* text = text_in(value)) return *text;
  throw InputError("expected one value, not a list");
}

std::int64_t as_integer(const Value& value) {
  const Number number = as_number(value);
  if (python::is_real(number)) throw InputError("expected an integer, not {} (use // or int())", describe(value));
  return number.integer;
}

double as_real(const Value& value) { return as_number(value).real; }

const std::vector<Value>& as_items(Value value) {
  if (const List* list = list_in(value)) return list->items;
  throw InputError("expected a list, not {}", describe(value));
}

bool numbers_equal(const Value& left, const Value& right) { return python::equal(as_number(left), as_number(right)); }
bool number_less(const Value& left, const Value& right) { return python::less(as_number(left), as_number(right)); }

Value calculate(Operation operation, const Value& operand) {
  const Number number = as_number(operand);
  switch (operation) {
    case Operation::negate: return arithmetic(Operation::multiply, number, -1);
    case Operation::absolute: return arithmetic(Operation::multiply, number, std::signbit(number.real) ? -1 : 1);
    case Operation::invert: return ~as_integer(operand);
    case Operation::to_int: return truncate(number);
    default: return number.real;
  }
}

Value calculate(Operation operation, const Value& left, const Value& right) {
  switch (operation) {
    case Operation::bit_and: return bitwise(as_integer(left) & as_integer(right), left, right);
    case Operation::bit_or: return bitwise(as_integer(left) | as_integer(right), left, right);
    case Operation::bit_xor: return bitwise(as_integer(left) ^ as_integer(right), left, right);
    case Operation::shift_left:
    case Operation::shift_right: return shift(operation, as_integer(left), as_integer(right));
    default: return arithmetic(operation, as_number(left), as_number(right));
  }
}

}  // namespace rooftune::language
