// Filling and comparing buffers of any layout, with the kernels and the rules that rooftune verifies by.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>

#include "kernels/harness/parameters.h"

namespace baselines {

using Values = rooftune::harness::Stored;

/// `T` is an unsigned integer or a floating type, half included.
template <class T>
Values dense(const T* data, long long count) {
  using rooftune::harness::Family;
  return {.address = reinterpret_cast<unsigned long long>(data),
          .scalars = count,
          .format = {std::is_unsigned_v<T> ? Family::unsigned_integer : Family::floating, sizeof(T)}};
}

struct Axis {
  long long extent;
  long long stride;
};

template <class T>
Values strided(const T* data, std::initializer_list<Axis> axes) {
  Values values = dense(data, 1);
  for (const Axis& axis : axes) {
    values.scalars *= axis.extent;
    values.extents[values.rank] = axis.extent;
    values.strides[values.rank++] = axis.stride;
  }
  return values;
}

/// A value passes within `absolute + relative * |expected|`.
struct Tolerance {
  double relative = 0;
  std::optional<double> absolute;  ///< by default, `relative` times the expected values' geometric mean
};

constexpr Tolerance exact{};
constexpr Tolerance float_tolerance{1e-4};
constexpr Tolerance half_tolerance{4e-3};

void fill_uniform(const Values& values, double low, double high, unsigned long long seed);
void fill_constant(const Values& values, double value);
void copy_values(const Values& to, const Values& from);

/// Gives each scalar a value that cannot pass for the expected one.
void poison(const Values& output, const Values& expected);

/// How many scalars are wrong, and the first of them; empty if none is.
std::string disagreement(const Values& output, const Values& expected, const Tolerance& tolerance);

}  // namespace baselines
