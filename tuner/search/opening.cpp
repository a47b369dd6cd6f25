#include "tuner/search/opening.h"

#include <algorithm>
#include <numeric>

#include "tuner/search/features.h"

namespace rooftune {
namespace {

constexpr std::size_t most_earlier = 64;
constexpr float switch_weight = 0.2F;  ///< both sides of a switch are soon tried anyway

float weight_of(const Knob& knob) {
  if (knob.values.size() == 1) return 0;
  return knob.values.size() == 2 ? switch_weight : 1;
}

/// All zeros unless it is a size, of which only some values are powers of two.
std::vector<float> roundness_of(const Knob& knob) {
  const std::vector<double> numbers = numbers_of(knob);
  std::vector<float> marks = powers_of_two(numbers);
  return numbers.size() > 2 && std::ranges::min(marks) == 0 ? marks : std::vector<float>(knob.values.size());
}

void divide(std::vector<float>& values, float divisor) {
  if (divisor == 0) return;
  for (float& value : values) value /= divisor;
}

}  // namespace

Opening::Opening(const std::vector<Knob>& knobs) {
  float most_roundness = 0;
  for (const Knob& knob : knobs) {
    most_roundness += std::ranges::max(roundness_.emplace_back(roundness_of(knob)));
    weights_.push_back(weight_of(knob));
  }
  for (std::vector<float>& by_value : roundness_) divide(by_value, most_roundness);
  divide(weights_, std::reduce(weights_.begin(), weights_.end()));
}

void Opening::note(const Point& point) {
  if (earlier_.size() == most_earlier) earlier_.pop_front();
  earlier_.push_back(point);
}

/// Squared, so that a combination of values counts for more than its parts.
float Opening::likeness(const Point& first, const Point& second) const {
  float share = 0;
  for (std::size_t knob = 0; knob < first.size(); ++knob) share += first[knob] == second[knob] ? weights_[knob] : 0;
  return share * share;
}

float Opening::appeal(const Point& point) const {
  float sum = 0;
  for (std::size_t knob = 0; knob < point.size(); ++knob) sum += roundness_[knob][point[knob]];
  for (const Point& other : earlier_) sum -= likeness(point, other) / static_cast<float>(earlier_.size());
  return sum;
}

}  // namespace rooftune
