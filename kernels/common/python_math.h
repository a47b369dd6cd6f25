// Python's arithmetic, for C++ that is generated from expressions. It needs choice.h first, and no other header.
// As in C++, the caller must avoid overflow and division by zero.
#ifndef ROOFTUNE_PYTHON_MATH_DEFINED
#define ROOFTUNE_PYTHON_MATH_DEFINED

namespace rooftune::python {

/// An integer, a real number or a string. The kind is data because `a if c else b` and `2 ** n` choose it at run time.
/// It converts to and from any arithmetic type and Choice.
struct Value {
  enum class Kind : unsigned char { integer, real, text };

  Kind kind = Kind::integer;
  long long integer = 0;  ///< also a string's hash
  double real = 0;        ///< also an integer's value

  template <class Integer>
  ROOFTUNE_CONSTEXPR Value(Integer value) : integer(static_cast<long long>(value)), real(static_cast<double>(value)) {}
  ROOFTUNE_CONSTEXPR Value(double value) : kind(Kind::real), real(value) {}
  ROOFTUNE_CONSTEXPR Value(float value) : Value(static_cast<double>(value)) {}
  ROOFTUNE_CONSTEXPR Value(Choice value) : kind(Kind::text), integer(static_cast<long long>(value)) {}

  template <class Target>
  ROOFTUNE_CONSTEXPR operator Target() const {
    return kind == Kind::real ? static_cast<Target>(real) : static_cast<Target>(integer);
  }
};

ROOFTUNE_CONSTEXPR bool is_real(Value a) { return a.kind == Value::Kind::real; }
ROOFTUNE_CONSTEXPR bool is_text(Value a) { return a.kind == Value::Kind::text; }
ROOFTUNE_CONSTEXPR bool any_real(Value a, Value b) { return is_real(a) || is_real(b); }

ROOFTUNE_CONSTEXPR bool equal(Value a, Value b) {
  return is_text(a) == is_text(b) && (any_real(a, b) ? a.real == b.real : a.integer == b.integer);
}
ROOFTUNE_CONSTEXPR bool less(Value a, Value b) { return any_real(a, b) ? a.real < b.real : a.integer < b.integer; }
ROOFTUNE_CONSTEXPR bool truth(Value a) { return !equal(a, 0) && !equal(a, choice("")); }

ROOFTUNE_CONSTEXPR Value add(Value a, Value b) {
  return any_real(a, b) ? Value(a.real + b.real) : Value(a.integer + b.integer);
}
ROOFTUNE_CONSTEXPR Value subtract(Value a, Value b) {
  return any_real(a, b) ? Value(a.real - b.real) : Value(a.integer - b.integer);
}
ROOFTUNE_CONSTEXPR Value multiply(Value a, Value b) {
  return any_real(a, b) ? Value(a.real * b.real) : Value(a.integer * b.integer);
}
ROOFTUNE_CONSTEXPR Value divide(Value a, Value b) { return a.real / b.real; }
ROOFTUNE_CONSTEXPR Value negate(Value a) { return multiply(a, -1); }
ROOFTUNE_CONSTEXPR Value absolute(Value a) { return less(a, 0) ? negate(a) : a; }
ROOFTUNE_CONSTEXPR Value to_int(Value a) { return static_cast<long long>(a); }
ROOFTUNE_CONSTEXPR Value to_float(Value a) { return a.real; }

// A Choice keeps only the hash of its text.
ROOFTUNE_CONSTEXPR bool less(Choice a, Choice b) = delete;
ROOFTUNE_CONSTEXPR Value add(Choice a, Choice b) = delete;

namespace detail {

/// Most sizes are, and then a GPU needs neither its slow 64-bit division nor a correction for the signs. On the host
/// the test would cost more: its branches keep a compiler from computing a repeated division once.
ROOFTUNE_CONSTEXPR bool are_small([[maybe_unused]] Value a, [[maybe_unused]] Value b) {
#ifdef __CUDA_ARCH__
  return !any_real(a, b) && static_cast<unsigned long long>(a.integer | b.integer) < (1ULL << 31U);
#else
  return false;
#endif
}
ROOFTUNE_CONSTEXPR unsigned narrowed(Value a) { return static_cast<unsigned>(a.integer); }

/// Long division in binary, in which every step is exact.
ROOFTUNE_CONSTEXPR double remainder_of_positives(double rest, double step) {
  int doublings = 0;
  for (; step > 0 && step <= rest - step; ++doublings) step *= 2;
  for (; doublings >= 0; --doublings) {
    if (rest >= step) rest -= step;
    step /= 2;
  }
  return rest;
}

ROOFTUNE_CONSTEXPR double nearest_whole(double value) {
  const double whole_from = 4503599627370496.0;  // 2^52: no larger double has a fraction
  if (value > -whole_from && value < whole_from) return to_int(value < 0 ? value - 0.5 : value + 0.5).real;
  return value;
}

ROOFTUNE_CONSTEXPR Value repeated_product(Value factor, long long count) {
  Value product = 1;
  for (; count > 0; count /= 2) {
    if (count % 2 == 1) product = multiply(product, factor);
    if (count > 1) factor = multiply(factor, factor);
  }
  return product;
}

}  // namespace detail

ROOFTUNE_CONSTEXPR Value modulo(Value a, Value b) {
  if (detail::are_small(a, b)) return detail::narrowed(a) % detail::narrowed(b);
  Value rest = 0;
  if (any_real(a, b)) {
    rest = (a.real < 0 ? -1 : 1) * detail::remainder_of_positives(absolute(a.real).real, absolute(b.real).real);
  } else if (b.integer != -1) {  // the lowest integer % -1 traps
    rest = a.integer % b.integer;
  }
  return truth(rest) && less(rest, 0) != less(b, 0) ? add(rest, b) : rest;
}

ROOFTUNE_CONSTEXPR Value floor_divide(Value a, Value b) {
  if (detail::are_small(a, b)) return detail::narrowed(a) / detail::narrowed(b);
  if (any_real(a, b)) return detail::nearest_whole((a.real - modulo(a, b).real) / b.real);
  const long long rest = a.integer % b.integer;
  const bool rounded_up = b.integer > 0 ? rest < 0 : rest > 0;
  return (a.integer / b.integer) - static_cast<long long>(rounded_up);
}

ROOFTUNE_CONSTEXPR Value ceil_div(Value a, Value b) {
  if (detail::are_small(a, b)) return (detail::narrowed(a) + detail::narrowed(b) - 1) / detail::narrowed(b);
  if (any_real(a, b)) return add(floor_divide(a, b), truth(modulo(a, b)));
  const long long rest = a.integer % b.integer;
  const bool rounded_down = b.integer > 0 ? rest > 0 : rest < 0;
  return (a.integer / b.integer) + static_cast<long long>(rounded_down);
}

/// A constant expression if the exponent is whole. A real result may differ from Python's in its last digits.
ROOFTUNE_CONSTEXPR Value power(Value base, Value exponent) {
  if (!any_real(base, exponent) && exponent.integer >= 0) return detail::repeated_product(base, exponent.integer);
  if (less(absolute(exponent), 1024) && equal(exponent, to_int(exponent))) {
    const double product = detail::repeated_product(base.real, to_int(absolute(exponent)).integer).real;
    return exponent.real < 0 ? 1 / product : product;
  }
#ifdef __CUDACC__
  return ::pow(base.real, exponent.real);
#else
  return __builtin_pow(base.real, exponent.real);
#endif
}

ROOFTUNE_CONSTEXPR Value bit_and(long long a, long long b) { return a & b; }
ROOFTUNE_CONSTEXPR Value bit_or(long long a, long long b) { return a | b; }
ROOFTUNE_CONSTEXPR Value bit_xor(long long a, long long b) { return a ^ b; }
ROOFTUNE_CONSTEXPR Value invert(long long a) { return ~a; }
ROOFTUNE_CONSTEXPR Value shift_right(long long a, long long bits) { return a >> (bits < 63 ? bits : 63); }
ROOFTUNE_CONSTEXPR Value shift_left(long long a, long long bits) {
  return bits < 64 ? static_cast<long long>(static_cast<unsigned long long>(a) << bits) : 0;
}

/// `min(items)`, `max(items)`, `a in items` and `items[index]`.
template <class... Items>
ROOFTUNE_CONSTEXPR Value minimum(Value least, Items... items) {
  ((least = less(items, least) ? Value(items) : least), ...);
  return least;
}
template <class... Items>
ROOFTUNE_CONSTEXPR Value maximum(Value most, Items... items) {
  ((most = less(most, items) ? Value(items) : most), ...);
  return most;
}
template <class... Items>
ROOFTUNE_CONSTEXPR bool is_among(Value a, Items... items) {
  return (equal(a, items) || ...);
}
template <class... Items>
ROOFTUNE_CONSTEXPR Value item_at(long long index, Items... items) {
  const Value list[] = {Value(items)...};  // NOLINT(modernize-avoid-c-arrays): NVRTC has no std::array
  return list[index < 0 ? index + static_cast<long long>(sizeof...(items)) : index];
}

}  // namespace rooftune::python

#endif
