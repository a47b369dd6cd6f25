// A model of GPU, and the rates that it was measured to reach.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/enum_names.h"

namespace rooftune {

/// What the driver says about a GPU. Name, compute capability, SM count and memory identify the model.
struct Device {
  std::string name;
  int compute_capability = 0;  ///< 90 for 9.0
  int sm_count = 0;
  std::int64_t memory_bytes = 0;
  std::int64_t l2_bytes = 0;
  int max_threads_per_block = 0;
  int max_threads_per_sm = 0;
  int max_blocks_per_sm = 0;
  int registers_per_sm = 0;
  int max_shared_bytes = 0;  ///< a block's, with opt-in
  int shared_bytes_per_sm = 0;
  double clock_hertz = 0;  ///< the SMs' highest clock
};

/// Whether L2 is emptied before each timed run.
enum class CacheMode : std::uint8_t { cold, warm };
constexpr auto enum_names(CacheMode /*tag*/) { return std::array{"cold", "warm"}; }

/// Where a figure comes from.
enum class Origin : std::uint8_t { measured, replay, datasheet };
constexpr auto enum_names(Origin /*tag*/) { return std::array{"measured", "replay", "datasheet"}; }

/// The times of ideal kernels that move `bytes` in all, launch included. A copy reads half of them and writes half.
struct StreamTimes {
  double bytes = 0;
  double read_seconds = 0;
  double write_seconds = 0;
  double copy_seconds = 0;
};

/// What the expected time needs beyond the roofs. One that was not measured is 0: see `costs_of`.
struct Costs {
  // From issuing an instruction to using its result, on an idle GPU.
  double arithmetic_latency_seconds = 0;
  double special_function_latency_seconds = 0;
  double shuffle_latency_seconds = 0;
  double shared_latency_seconds = 0;
  double l1_latency_seconds = 0;
  double l2_latency_seconds = 0;
  double dram_latency_seconds = 0;
  double barrier_latency_seconds = 0;
  double fence_latency_seconds = 0;

  // For the whole device. A request is a warp's access to one 128-byte line: here, to one sector of it.
  double l2_read_requests_per_second = 0;
  double l2_write_requests_per_second = 0;
  double l2_partial_writes_per_second = 0;  ///< of a part of a sector
  double l2_write_bytes_per_second = 0;     ///< in whole lines
  double atomic_sectors_per_second = 0;     ///< in global memory
  double same_line_atomic_sectors_per_second = 0;
  double matches_per_second = 0;  ///< once a lane

  // Streams that suit DRAM less than a plain read, write or copy does.
  double mostly_read_bytes_per_second = 0;   ///< seven arrays in, and one out
  double mostly_write_bytes_per_second = 0;  ///< one in, and seven out
  double half_line_bytes_per_second = 0;     ///< a copy in which two blocks share each line

  double fetch_seconds = 0;           ///< what an instruction takes longer the first time that it runs
  double block_latency_seconds = 0;   ///< from the end of a block to the start of the one that takes its place
  double further_launch_seconds = 0;  ///< each empty kernel behind the first
  double clear_seconds = 0;           ///< what zeroing a few bytes adds to the kernel that follows
};

/// Rates are for the whole device. A fused multiply-add is two operations; an atomic counts once a lane.
struct Roofs {
  double dram_read_bytes_per_second = 0;
  double dram_write_bytes_per_second = 0;
  double dram_copy_bytes_per_second = 0;
  double l2_bytes_per_second = 0;
  double shared_bytes_per_second = 0;
  double fp32_flops_per_second = 0;
  double fp64_flops_per_second = 0;
  double fp16_flops_per_second = 0;
  double special_functions_per_second = 0;
  double shared_atomics_per_second = 0;
  double launch_seconds = 0;              ///< an empty kernel between two events
  double block_seconds = 0;               ///< each further empty block
  std::vector<StreamTimes> cold_streams;  ///< by rising size
  std::vector<StreamTimes> warm_streams;
  Costs costs;
};

struct Profile {
  Device device;
  Roofs roofs;
  Origin origin = Origin::measured;
  std::string driver;                ///< the CUDA version that the driver supported, as "13.0"
  std::vector<std::string> sources;  ///< of a datasheet's figures, or see `was_calibrated_under_load`
};

}  // namespace rooftune
