#include "tuner/search/features.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace rooftune {
namespace {

constexpr float magnitude_importance = 1;
constexpr float product_importance = 3;
constexpr float choice_importance = 0.5F;
constexpr float power_of_two_importance = 1;
constexpr float exact_size_importance = 0.03F;

/// Logarithms, since doubling a size matters alike at every scale. asinh stands in where they do not exist.
std::vector<float> magnitudes(const std::vector<double>& numbers) {
  const bool are_positive = std::ranges::min(numbers) > 0;
  std::vector<float> result(numbers.size());
  std::ranges::transform(numbers, result.begin(), [&](double number) {
    return static_cast<float>(are_positive ? std::log(number) : std::asinh(number));
  });
  return result;
}

bool differ_in_one_character(const std::string& first, const std::string& second) {
  return first.size() == second.size() &&
         std::inner_product(first.begin(), first.end(), second.begin(), 0, std::plus(), std::not_equal_to()) == 1;
}

}  // namespace

std::optional<double> number_of(const Scalar& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&value); real != nullptr && std::isfinite(*real)) return *real;
  return std::nullopt;
}

std::vector<double> numbers_of(const Knob& knob) {
  std::vector<double> numbers;
  for (const Scalar& value : knob.values) {
    const std::optional<double> number = number_of(value);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<float> powers_of_two(const std::vector<double>& numbers) {
  std::vector<float> result(numbers.size());
  std::ranges::transform(numbers, result.begin(), [](double number) {
    int exponent = 0;
    return std::frexp(number, &exponent) == 0.5 ? 1.0F : 0.0F;
  });
  return result;
}

Features::Features(const std::vector<Knob>& knobs) {
  Sum sizes;
  std::size_t products_left = knobs.size();  // a long series of like names has too many pairs
  for (std::size_t knob = 0; knob < knobs.size(); ++knob) {
    std::vector<float> categories(knobs[knob].values.size());
    if (categories.size() == 1) continue;
    std::iota(categories.begin(), categories.end(), 0.0F);
    const std::vector<double> numbers = numbers_of(knobs[knob]);
    const bool is_size = numbers.size() > 2;
    add({{knob, std::move(categories)}}, is_size ? exact_size_importance : choice_importance);
    if (!is_size) continue;

    const Term magnitude{knob, magnitudes(numbers)};
    add_scaled({magnitude}, magnitude_importance);
    add_scaled({{knob, powers_of_two(numbers)}}, power_of_two_importance);
    for (const Term& other : sizes) {
      if (products_left == 0 || !differ_in_one_character(knobs[other.knob].name, knobs[knob].name)) continue;
      add_scaled({other, magnitude}, product_importance);
      --products_left;
    }
    sizes.push_back(magnitude);
  }
}

/// Maps the sum's range to [0, 1], and leaves out a constant one.
void Features::add_scaled(Sum sum, float importance) {
  float range = 0;
  for (Term& term : sum) {
    const auto [least, most] = std::ranges::minmax(term.by_value);
    for (float& value : term.by_value) value -= least;
    range += most - least;
  }
  if (range == 0) return;
  for (Term& term : sum) {
    for (float& value : term.by_value) value /= range;
  }
  add(std::move(sum), importance);
}

void Features::add(Sum sum, float importance) {
  features_.push_back(std::move(sum));
  importances_.push_back(importance);
}

std::vector<float> Features::of(const Point& point) const {
  std::vector<float> values(features_.size());
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    for (const Term& term : features_[feature]) values[feature] += term.by_value[point[term.knob]];
  }
  return values;
}

}  // namespace rooftune
