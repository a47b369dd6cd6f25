// Summaries of timing samples.
#pragma once

#include <vector>

namespace rooftune {

/// A median with its interval.
struct Timing {
  double seconds = 0;
  double low_seconds = 0;
  double high_seconds = 0;
};

/// `values` must not be empty.
double median(std::vector<double> values);

/// The median of independent rounds, with its distribution-free 95% interval (their range, for fewer than nine).
Timing summarize(std::vector<double> round_seconds);

/// Whether the medians are within 0.5%, or within 2% with intervals that overlap.
bool is_tie(const Timing& first, const Timing& second);

}  // namespace rooftune
