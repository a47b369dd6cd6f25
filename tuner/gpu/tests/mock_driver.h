// A libcuda.so.1 for tests. It runs no kernel and holds no data, but keeps books and a clock.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace rooftune::testing {

/// It lists an H100, then two 1g.10gb instances and a 7g.80gb instance of another.
struct MockDriver {
  /// Nothing for a driver that is too old to say. Another process gets true from the variable MOCK_DRIVER_MPS.
  std::optional<bool> is_under_mps;

  std::size_t memory_bytes = std::size_t{80} << 30U;
  std::map<unsigned long long, std::size_t> allocations;
  int modules_loaded = 0;  ///< ever
  int modules_held = 0;

  /// A launch takes as many microseconds as it has blocks, and every fourth takes one more. Events add two.
  std::int64_t launches = 0;
  int launch_delay_microseconds = 0;

  /// Until this many launches have been made, each waits a millisecond for another program.
  std::int64_t loaded_launches = 0;
};

MockDriver& mock_driver();

}  // namespace rooftune::testing
