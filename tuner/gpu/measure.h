#pragma once

#include "tuner/gpu/answers.h"
#include "tuner/gpu/timer.h"

namespace rooftune {

/// What a measuring worker keeps from one request to the next.
struct Bench {
  Bench(const Blob& harness_cubin, const Device& device) : harness(harness_cubin, device), timer(harness) {}

  Harness harness;
  Timer timer;
  Workspace workspace;
  Exams exams;
};

/// Replaces the bench's exams, and returns what was called out about them. If it throws, the bench has none.
std::vector<std::string> prepare(const Prepare& request, Bench& bench);

/// On each data set: verifies a first run, times, and verifies a last run. Whatever the candidate does is an outcome.
Measurement measure(const Measure& request, Bench& bench);

}  // namespace rooftune
