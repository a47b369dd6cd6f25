// What a model sees of a point.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tuner/spec/space.h"

namespace rooftune {

/// Nothing unless it is a finite number or a truth value.
std::optional<double> number_of(const Scalar& value);

/// Empty unless all its values are numbers.
std::vector<double> numbers_of(const Knob& knob);

/// 1 for each number that is one, and 0 for the others.
std::vector<float> powers_of_two(const std::vector<double>& numbers);

/// For each knob that varies: which value it has and, for numbers, how large that is and whether it is a power of two.
/// Knobs named like the axes of one shape (`tile_x` and `tile_y`, or `BM` and `BN`) also give the size of their
/// product.
class Features {
 public:
  explicit Features(const std::vector<Knob>& knobs);

  /// How much each is expected to matter, relative to the others.
  [[nodiscard]] const std::vector<float>& importances() const { return importances_; }

  /// Each lies in [0, 1], or is a whole number that names a category.
  [[nodiscard]] std::vector<float> of(const Point& point) const;

 private:
  struct Term {
    std::size_t knob = 0;
    std::vector<float> by_value;
  };
  using Sum = std::vector<Term>;

  void add_scaled(Sum sum, float importance);
  void add(Sum sum, float importance);

  std::vector<Sum> features_;
  std::vector<float> importances_;
};

}  // namespace rooftune
