// Points that will all be tried, in the order that ends soonest on many cores.
#pragma once

#include "tuner/search/compile_cost.h"

namespace rooftune {

/// The slowest compiles start first, so that the last ones are short and no core waits long for the others.
class Backlog {
 public:
  explicit Backlog(const std::vector<Knob>& knobs) : cost_(knobs) {}

  void add(Point point) { points_.push_back(std::move(point)); }
  void charge(const Point& point, double compile_seconds);

  /// How many points it pays to hold back: none while compiles are quick.
  [[nodiscard]] std::size_t depth() const;

  /// Whether compiles are too slow to be batched, so that a queue in front of them only fixes their order early.
  [[nodiscard]] bool is_heavy() const;

  [[nodiscard]] std::size_t size() const { return points_.size(); }

  /// The first of those that are expected to compile longest. It must not be empty.
  Point take();

 private:
  CompileCost cost_;
  std::deque<Point> points_;
  double compiles_ = 0;
  double total_seconds_ = 0;
};

}  // namespace rooftune
