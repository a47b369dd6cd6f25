// The first trials of a guided search, before there is a model to choose them.
#pragma once

#include <deque>
#include <vector>

#include "tuner/spec/space.h"

namespace rooftune {

/// It prefers sizes that are powers of two, as the hardware's are, and points that are unlike the earlier ones.
class Opening {
 public:
  explicit Opening(const std::vector<Knob>& knobs);

  /// Notes a trial, whoever chose it.
  void note(const Point& point);

  /// Higher is better.
  [[nodiscard]] float appeal(const Point& point) const;

 private:
  [[nodiscard]] float likeness(const Point& first, const Point& second) const;

  std::vector<std::vector<float>> roundness_;  ///< by knob and value; a point's add up to 1 at most
  std::vector<float> weights_;                 ///< of each knob in a likeness; they add up to 1
  std::deque<Point> earlier_;
};

}  // namespace rooftune
