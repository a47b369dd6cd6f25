#include "tuner/search/backlog.h"

#include <algorithm>

namespace rooftune {
namespace {

constexpr double quick_seconds = 0.5;
constexpr double heavy_seconds = 1;
constexpr std::size_t most_points = 512;

}  // namespace

void Backlog::charge(const Point& point, double compile_seconds) {
  if (compile_seconds == 0) return;  // The cache had it.
  cost_.observe(point, compile_seconds);
  ++compiles_;
  total_seconds_ += compile_seconds;
}

std::size_t Backlog::depth() const { return total_seconds_ > compiles_ * quick_seconds ? most_points : 0; }

bool Backlog::is_heavy() const { return total_seconds_ > compiles_ * heavy_seconds; }

Point Backlog::take() {
  const auto slowest = std::ranges::max_element(points_, {}, [&](const Point& point) { return cost_.of(point); });
  Point point = std::move(*slowest);
  points_.erase(slowest);
  return point;
}

}  // namespace rooftune
