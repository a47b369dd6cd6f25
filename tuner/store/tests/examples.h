// Records with round figures, for tests.
#pragma once

#include "tuner/store/records.h"

namespace rooftune::testing {

/// Its interval is 1% either way.
inline Trial correct_trial(std::int64_t tile, double seconds) {
  return {.configuration = {{"tile", tile}, {"layout", "padded"}},
          .timing = Timing{seconds, seconds * 0.99, seconds * 1.01},
          .resources = {.registers = 32, .shared_bytes = 4096}};
}

inline Trial failed_trial(std::int64_t tile, Outcome outcome) {
  return {.configuration = {{"tile", tile}, {"layout", "plain"}}, .outcome = outcome, .detail = "output[3] is 7"};
}

inline Subject example_subject() {
  return {.kernel = "scale",
          .spec = "scale",
          .problem = "large",
          .fields = {{"n", 1000}},
          .baseline = {{"tile", 32}, {"layout", "padded"}},
          .work = {.read_bytes = 4e7, .write_bytes = 4e7},
          .has_reference = true,
          .compiler = "NVRTC 13.0",
          .flags = {"--use_fast_math"},
          .valid_configurations = 8};
}

/// The winner takes 100 us, the default 250 and an ideal kernel 80.
inline Result example_result() {
  return {.subject = example_subject(),
          .winner = correct_trial(64, 100e-6),
          .baseline = correct_trial(32, 250e-6),
          .bound = {.floor_seconds = 60e-6, .attainable_seconds = 80e-6, .limiter = Limiter::dram},
          .outcomes = {{"correct", 8}},
          .knob_times = {{"tile", {{32, 150e-6}, {64, 100e-6}}}}};
}

}  // namespace rooftune::testing
