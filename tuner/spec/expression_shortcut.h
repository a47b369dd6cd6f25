// A quick way to evaluate the plain arithmetic that nearly all conditions are.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tuner/spec/expression_range.h"

namespace rooftune::language {

/// A flat list of steps on doubles, which agree with Python's integers below 2^53. Parts that read few
/// combinations of values are worked out in advance.
class Shortcut {
 public:
  /// `values` gives, by the slot of a name, what it may stand for. Nothing if the tree is not plain arithmetic.
  static std::optional<Shortcut> of(const Node& tree, std::span<const std::vector<Scalar>* const> values);

  /// Whether the tree is true where each name has the value with this index. Nothing if only the Evaluator can tell:
  /// for a large number, a division by zero, a remainder of fractions and the like.
  [[nodiscard]] std::optional<bool> holds(std::span<const std::uint32_t> indices) const;

  /// False only if the tree is false whatever the names in slots after `last_set` stand for.
  [[nodiscard]] bool may_hold(std::span<const std::uint32_t> indices, std::size_t last_set) const;

 private:
  static constexpr std::size_t most_steps = 256;
  static constexpr std::size_t most_entries = 4096;

  struct Axis {
    std::size_t slot = 0;
    std::size_t size = 0;

    auto operator<=>(const Axis&) const = default;
  };

  /// A table of values by those of some names, or else an operation on earlier steps.
  struct Step {
    std::vector<Axis> axes;  ///< sorted, slowest first
    std::vector<double> table;
    Range range;  ///< of the whole table
    Operation operation = Operation::literal;
    std::array<std::uint8_t, 3> operands{};
  };

  /// False if it cannot.
  bool add(const Node& node, std::span<const std::vector<Scalar>* const> values);

  /// Replaces the steps from `first` on by one table, if that is small enough.
  void tabulate(std::size_t first, std::size_t slots);

  /// The last step's value. Steps from `first` on must not use earlier ones.
  [[nodiscard]] double run(std::size_t first, std::span<const std::uint32_t> indices) const;

  std::vector<Step> steps_;
};

}  // namespace rooftune::language
