#pragma once

#include <unordered_map>

#include "tuner/tuning/brief.h"

namespace rooftune {

/// `Space::find` for a journal's lines, at a small part of its cost: it builds no map and tests no condition.
class PointFinder {
 public:
  explicit PointFinder(const Space& space);

  /// Nothing unless the line has exactly the space's knobs, sorted, each with one of its values.
  [[nodiscard]] std::optional<Point> find(const Glance& glance) const;

 private:
  struct Column {
    std::string name;
    std::uint32_t knob = 0;
    std::unordered_map<Scalar, std::uint32_t> values;
  };

  std::vector<Column> columns_;  ///< by name
};

}  // namespace rooftune
