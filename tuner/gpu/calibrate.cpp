#include "tuner/gpu/calibrate.h"

#include <bit>
#include <limits>

#include "kernels/probes/shapes.h"
#include "models/hardware.h"
#include "models/statistics.h"
#include "tuner/gpu/devices.h"

namespace rooftune {
namespace {

using probes::block_threads;

constexpr std::int64_t vector_bytes = 16;
constexpr std::int64_t smallest_stream_bytes = std::int64_t{1} << 16;
constexpr std::int64_t largest_stream_bytes = std::int64_t{1} << 31;
/// Less would measure L2 and call it DRAM.
constexpr std::int64_t least_limit_bytes = std::int64_t{1} << 28;
constexpr int samples = 5;

/// 2 GiB, or less on a device that lacks the room.
std::int64_t stream_limit_bytes() {
  const auto room_bytes = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(free_bytes() / 2));
  return std::clamp(room_bytes, least_limit_bytes, largest_stream_bytes);
}

class Calibration {
 public:
  Calibration(const Blob& cubin, const Harness& harness, Timer& timer)
      : probes_(cubin),
        timer_(&timer),
        resident_blocks_(std::int64_t{harness.device().sm_count} * harness.device().max_threads_per_sm / block_threads),
        memory_(stream_limit_bytes(), "calibration") {
    harness.write_guard(memory_.span());  // Zeros can move faster than real data.
  }

  [[nodiscard]] bool card_was_shared() const { return card_was_shared_; }

  double empty_seconds(std::int64_t blocks) {
    return seconds_of(CacheMode::warm, [&] { probes_.launch("empty", blocks, warp_lanes); });
  }

  double two_launches_seconds() {
    const auto queue = [&] {
      probes_.launch("empty", 1, warp_lanes);
      probes_.launch("empty", 1, warp_lanes);
    };
    return seconds_of(CacheMode::warm, queue);
  }

  double clear_and_launch_seconds() {
    const auto queue = [&] {
      set_bytes({.address = memory_.address(), .bytes = vector_bytes}, 0);
      probes_.launch("empty", 1, warp_lanes);
    };
    return seconds_of(CacheMode::warm, queue);
  }

  /// What a wave takes beyond the time that its blocks run. Running them for twice as long tells the two apart.
  double block_latency_seconds(double launch_seconds) {
    constexpr int waves = 64;
    constexpr unsigned cycles = 4096;
    const auto wave_seconds = [&](unsigned held_cycles) {
      const auto queue = [&] { probes_.launch("linger", waves * resident_blocks_, block_threads, held_cycles); };
      return (seconds_of(CacheMode::warm, queue) - launch_seconds) / waves;
    };
    return (2 * wave_seconds(cycles)) - wave_seconds(2 * cycles);
  }

  /// The first round of a loop against the second, with a warp on each SM.
  double fetch_seconds(int sm_count) {
    const auto seconds = [&](int rounds) {
      const auto queue = [&] { probes_.launch("straight_code", sm_count, warp_lanes, rounds, CUdeviceptr{0}); };
      return seconds_of(CacheMode::cold, queue);
    };
    return ((2 * seconds(1)) - seconds(0) - seconds(2)) / probes::straight_instructions;
  }

  /// Of one step of a chain: the difference between a long chain and a short one leaves out the launch.
  double latency_seconds(const std::string& probe, CacheMode cache = CacheMode::warm, int threads = warp_lanes) {
    constexpr int rounds = 64;
    const auto seconds = [&](int count) {
      return seconds_of(cache, [&] { probes_.launch(probe, 1, threads, count, memory_.address(), 0U); });
    };
    return (seconds(2 * rounds) - seconds(rounds)) / (rounds * probes::steps_per_round);
  }

  /// Runs of adjacent lanes a second, over at most `bytes`.
  double request_rate(const std::string& probe, probes::Pattern pattern, std::int64_t bytes, double launch_seconds) {
    const std::int64_t threads = resident_blocks_ * block_threads;
    pattern.accesses = static_cast<unsigned>(std::max<std::int64_t>(pattern.accesses / threads, 1) * threads);
    pattern.mask = static_cast<unsigned>(std::bit_floor<std::uint64_t>(std::min(bytes, memory_.span().bytes)) - 1);
    const auto queue = [&] { probes_.launch(probe, resident_blocks_, block_threads, memory_.address(), pattern); };
    return static_cast<double>(pattern.accesses) / pattern.run / (seconds_of(CacheMode::warm, queue) - launch_seconds);
  }

  /// Instructions a second, counted once a lane.
  double rate(const std::string& probe, double launch_seconds) {
    constexpr double target_seconds = 1e-3;
    const auto seconds = [&](int rounds) {
      const auto queue = [&] { probes_.launch(probe, resident_blocks_, block_threads, rounds, CUdeviceptr{0}); };
      return seconds_of(CacheMode::warm, queue);
    };
    const int rounds = static_cast<int>(target_seconds / seconds(1)) + 1;
    return static_cast<double>(resident_blocks_ * block_threads * rounds * probes::instructions_per_round) /
           (seconds(rounds) - launch_seconds);
  }

  /// Bytes a second over nearly all of the memory, with a thread for each vector of `threaded_arrays` arrays.
  double mixed_rate(const std::string& probe, int threaded_arrays, double launch_seconds) {
    constexpr std::int64_t row_vectors = std::int64_t{probes::tiles_across} * block_threads;
    const std::int64_t vectors = memory_.span().bytes / probes::mixed_arrays / vector_bytes / row_vectors * row_vectors;
    const double seconds = seconds_of(CacheMode::cold, [&] {
      probes_.launch(probe, threaded_arrays * vectors / block_threads, block_threads, memory_.address(), vectors);
    });
    return static_cast<double>(probes::mixed_arrays * vectors * vector_bytes) / (seconds - launch_seconds);
  }

  /// L2 is split in two, and a line may be held in both halves, so the data must fit in one.
  double l2_bytes_per_second(std::int64_t l2_bytes, double launch_seconds) {
    constexpr int passes = 128;
    const std::int64_t vectors = l2_bytes * 12 / 25 / vector_bytes;
    const double seconds = seconds_of(CacheMode::warm, [&] {
      probes_.launch("reread", resident_blocks_, block_threads, memory_.address(), memory_.address(), vectors, passes);
    });
    return static_cast<double>(passes * vectors * vector_bytes) / (seconds - launch_seconds);
  }

  /// At each power of two and halfway to the next, since the curves bend sharply around the size of L2.
  std::vector<StreamTimes> streams(CacheMode cache) {
    std::vector<StreamTimes> curve;
    for (std::int64_t bytes = smallest_stream_bytes; bytes <= memory_.span().bytes;
         bytes += static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(bytes)) / 2)) {
      const CUdeviceptr start = memory_.address();
      curve.push_back({.bytes = static_cast<double>(bytes),
                       .read_seconds = stream_seconds("read", start, bytes, cache),
                       .write_seconds = stream_seconds("write", start, bytes, cache),
                       .copy_seconds = stream_seconds("copy", start + (bytes / 2), bytes / 2, cache)});
    }
    return curve;
  }

 private:
  double seconds_of(CacheMode cache, const Queue& work) {
    work();
    std::vector<double> seconds;
    const auto timing = [&] { seconds = timer_->sample({.work = work, .cache = cache, .most_samples = samples}); };
    if (card_was_shared_) {
      timing();
    } else {
      card_was_shared_ = !timer_->run_alone(timing);
    }
    // Another program's work only ever lengthens a sample.
    return card_was_shared_ ? std::ranges::min(seconds) : median(seconds);
  }

  /// The best of a few shapes of kernel.
  double stream_seconds(std::string_view probe, CUdeviceptr to, std::int64_t bytes, CacheMode cache) {
    const std::int64_t vectors = bytes / vector_bytes;
    const std::int64_t blocks = vectors / block_threads;
    double best = std::numeric_limits<double>::infinity();
    for (const auto& shape : {std::pair{1, blocks}, {4, blocks / 4}, {4, std::min(blocks / 4, resident_blocks_)}}) {
      const std::string kernel = formatted("{}_{}", probe, shape.first);
      const auto queue = [&] { probes_.launch(kernel, shape.second, block_threads, to, memory_.address(), vectors); };
      best = std::min(best, seconds_of(cache, queue));
    }
    return best;
  }

  Module probes_;
  Timer* timer_;
  std::int64_t resident_blocks_;
  DeviceMemory memory_;
  bool card_was_shared_ = false;
};

void measure_latencies(Costs& costs, Calibration& calibration) {
  costs.arithmetic_latency_seconds = calibration.latency_seconds("arithmetic_latency");
  costs.special_function_latency_seconds = calibration.latency_seconds("special_function_latency");
  costs.shuffle_latency_seconds = calibration.latency_seconds("shuffle_latency");
  costs.shared_latency_seconds = calibration.latency_seconds("shared_latency");
  costs.l1_latency_seconds = calibration.latency_seconds("l1_latency");
  costs.l2_latency_seconds = calibration.latency_seconds("memory_latency");
  costs.dram_latency_seconds = calibration.latency_seconds("memory_latency", CacheMode::cold);
  costs.barrier_latency_seconds = calibration.latency_seconds("barrier_latency", CacheMode::warm, block_threads);
  costs.fence_latency_seconds = calibration.latency_seconds("fence_latency");
}

void measure_requests(Costs& costs, Calibration& calibration, std::int64_t l2_bytes, double launch_seconds) {
  constexpr unsigned many = 1 << 25;
  constexpr unsigned few = 1 << 21;
  constexpr auto line = static_cast<unsigned>(line_bytes);
  constexpr auto next_sector = static_cast<unsigned>(line_bytes + sector_bytes);
  constexpr double sectors_per_line = line_bytes / sector_bytes;
  const std::int64_t in_l2 = l2_bytes / 4;
  const auto rate = [&](const std::string& probe, probes::Pattern pattern, std::int64_t bytes) {
    return calibration.request_rate(probe, pattern, bytes, launch_seconds);
  };
  costs.l2_read_requests_per_second = rate("l2_loads", {many, 1, next_sector}, in_l2);
  costs.l2_write_requests_per_second = rate("stores", {many, 2, next_sector}, in_l2);
  costs.l2_partial_writes_per_second = rate("stores", {many, 1, next_sector}, in_l2);
  costs.l2_write_bytes_per_second = line * rate("stores", {many, line / vector_bytes, line}, in_l2);
  costs.atomic_sectors_per_second = sectors_per_line * rate("global_atomics", {2 * many, warp_lanes, line}, in_l2);
  costs.same_line_atomic_sectors_per_second = sectors_per_line * rate("global_atomics", {few, warp_lanes, line}, line);
}

Costs measure_costs(Calibration& calibration, const Device& device, double launch_seconds) {
  Costs costs;
  measure_latencies(costs, calibration);
  measure_requests(costs, calibration, device.l2_bytes, launch_seconds);
  costs.matches_per_second = calibration.rate("matches", launch_seconds);
  costs.mostly_read_bytes_per_second = calibration.mixed_rate("mostly_read", 1, launch_seconds);
  costs.mostly_write_bytes_per_second = calibration.mixed_rate("mostly_write", 1, launch_seconds);
  costs.half_line_bytes_per_second = calibration.mixed_rate("half_lines", probes::mixed_arrays / 2, launch_seconds);
  costs.fetch_seconds = calibration.fetch_seconds(device.sm_count);
  costs.block_latency_seconds = calibration.block_latency_seconds(launch_seconds);
  costs.further_launch_seconds = calibration.two_launches_seconds() - launch_seconds;
  costs.clear_seconds = calibration.clear_and_launch_seconds() - launch_seconds;
  return costs;
}

Roofs measure_roofs(Calibration& calibration, const Device& device) {
  constexpr std::int64_t many_blocks = 1 << 20;
  Roofs roofs;
  // The streams go first: they bring an idle GPU up to its clocks.
  roofs.warm_streams = calibration.streams(CacheMode::warm);
  roofs.cold_streams = calibration.streams(CacheMode::cold);
  const double launch = roofs.launch_seconds = calibration.empty_seconds(1);
  roofs.block_seconds = (calibration.empty_seconds(many_blocks) - launch) / many_blocks;

  const StreamTimes& largest = roofs.cold_streams.back();
  roofs.dram_read_bytes_per_second = largest.bytes / (largest.read_seconds - launch);
  roofs.dram_write_bytes_per_second = largest.bytes / (largest.write_seconds - launch);
  roofs.dram_copy_bytes_per_second = largest.bytes / (largest.copy_seconds - launch);
  roofs.l2_bytes_per_second = calibration.l2_bytes_per_second(device.l2_bytes, launch);
  roofs.shared_bytes_per_second = sizeof(std::uint32_t) * calibration.rate("shared_loads", launch);
  roofs.shared_atomics_per_second = calibration.rate("shared_atomics", launch);
  roofs.special_functions_per_second = calibration.rate("special_functions", launch);
  // A fused multiply-add is two operations, and the half-precision one works on a pair.
  roofs.fp32_flops_per_second = 2 * calibration.rate("fp32", launch);
  roofs.fp64_flops_per_second = 2 * calibration.rate("fp64", launch);
  roofs.fp16_flops_per_second = 4 * calibration.rate("fp16", launch);
  roofs.costs = measure_costs(calibration, device, launch);
  return roofs;
}

}  // namespace

Profile calibrate(const Blob& probes_cubin, const Harness& harness, Timer& timer) {
  Calibration calibration(probes_cubin, harness, timer);
  Profile profile{.device = harness.device(),
                  .roofs = measure_roofs(calibration, harness.device()),
                  .driver = list_devices().driver};
  if (calibration.card_was_shared()) profile.sources = {loaded_calibration};
  return profile;
}

}  // namespace rooftune
