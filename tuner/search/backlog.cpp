#include "tuner/search/backlog.h"

#include <algorithm>

namespace rooftune {
namespace {

constexpr double quick_seconds = 0.5;
constexpr std::size_t most_points = 512;

}  // namespace

void Backlog::charge(const Point& point, double compile_seconds) {
  if (compile_seconds == 0) return;  // The cache had it.
  cost_.observe(point, compile_seconds);
  excess_seconds_ += compile_seconds - quick_seconds;
}

std::size_t Backlog::depth() const { return excess_seconds_ > 0 ? most_points : 0; }

Point Backlog::take() {
  const auto slowest = std::ranges::max_element(points_, {}, [&](const Point& point) { return cost_.of(point); });
  Point point = std::move(*slowest);
  points_.erase(slowest);
  return point;
}

}  // namespace rooftune
