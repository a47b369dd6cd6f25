#include "tuner/support/tests/testing.h"

#include "tuner/support/errors.h"

namespace rooftune::testing {

Profile example_profile() {
  Profile profile{.device = {.name = "Example GPU",
                             .compute_capability = 90,
                             .sm_count = 100,
                             .memory_bytes = 80'000'000'000,
                             .l2_bytes = 50'000'000,
                             .max_threads_per_block = 1024,
                             .max_threads_per_sm = 2048,
                             .max_blocks_per_sm = 32,
                             .registers_per_sm = 65536,
                             .max_shared_bytes = 232448,
                             .shared_bytes_per_sm = 233472,
                             .clock_hertz = 2e9},
                  .roofs = {.dram_read_bytes_per_second = 1e12,
                            .dram_write_bytes_per_second = 1e12,
                            .dram_copy_bytes_per_second = 1e12,
                            .l2_bytes_per_second = 4e12,
                            .shared_bytes_per_second = 20e12,
                            .fp32_flops_per_second = 10e12,
                            .fp64_flops_per_second = 5e12,
                            .fp16_flops_per_second = 20e12,
                            .special_functions_per_second = 1e12,
                            .shared_atomics_per_second = 2e12,
                            .launch_seconds = 3e-6,
                            .block_seconds = 1e-9},
                  .driver = "13.0"};
  for (const double bytes : {1e5, 1e6, 1e7, 1e8, 1e9}) {
    const double cold = 3e-6 + (bytes / 1e12);
    const double warm = bytes < 5e7 ? 3e-6 + (bytes / 4e12) : cold;
    profile.roofs.cold_streams.push_back({bytes, cold, cold, cold});
    profile.roofs.warm_streams.push_back({bytes, warm, warm, warm});
  }
  return profile;
}

std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace rooftune::testing
