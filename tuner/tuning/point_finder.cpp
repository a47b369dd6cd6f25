#include "tuner/tuning/point_finder.h"

namespace rooftune {

PointFinder::PointFinder(const Space& space) {
  for (const std::uint32_t knob : knobs_by_name(space)) {
    Column column{.name = space.knobs()[knob].name, .knob = knob};
    for (std::uint32_t index = 0; const Scalar& value : space.knobs()[knob].values)
      column.values.emplace(value, index++);
    columns_.push_back(std::move(column));
  }
}

std::optional<Point> PointFinder::find(const Glance& glance) const {
  if (glance.configuration.size() != columns_.size()) return std::nullopt;
  Point point(columns_.size());
  for (auto column = columns_.begin(); const auto& [name, value] : glance.configuration) {
    const auto found = column->values.find(value);
    if (name != column->name || found == column->values.end()) return std::nullopt;
    point[column++->knob] = found->second;
  }
  return point;
}

}  // namespace rooftune
