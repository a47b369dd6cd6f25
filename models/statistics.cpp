#include "models/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rooftune {
namespace {

constexpr double tail_probability = 0.025;
constexpr double tie_margin = 0.005;
/// A few disturbed rounds widen an interval, which must not let a slower finalist pass for equal.
constexpr double widest_tie = 0.02;

/// How many of `count` sorted samples lie outside the interval at each end. The number below the true median is
/// binomial, whatever the distribution. Its terms are kept as logarithms, since 2^-count underflows.
std::size_t samples_outside(std::size_t count) {
  double log_term = -static_cast<double>(count) * std::numbers::ln2;
  double tail = std::exp(log_term);
  for (std::size_t outside = 0;; ++outside) {
    log_term += std::log(static_cast<double>(count - outside) / static_cast<double>(outside + 1));
    tail += std::exp(log_term);
    if (tail > tail_probability) return outside;
  }
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

Timing summarize(std::vector<double> round_seconds) {
  const double seconds = median(round_seconds);
  std::ranges::sort(round_seconds);
  const std::size_t outside = samples_outside(round_seconds.size());
  return {seconds, round_seconds[outside], round_seconds[round_seconds.size() - 1 - outside]};
}

bool is_tie(const Timing& first, const Timing& second) {
  const bool overlap = first.low_seconds <= second.high_seconds && second.low_seconds <= first.high_seconds;
  const double gap = std::abs(first.seconds - second.seconds) / std::min(first.seconds, second.seconds);
  return gap <= (overlap ? widest_tie : tie_margin);
}

}  // namespace rooftune
