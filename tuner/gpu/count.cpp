#include "tuner/gpu/count.h"

#include <algorithm>
#include <bit>

#include "models/hardware.h"
#include "tuner/gpu/unwritten.h"

namespace rooftune {
namespace {

namespace memory = probe_memory;

std::int64_t most_blocks(const Plan& plan) {
  std::int64_t most = 1;
  for (const Launch& launch : all_launches(plan))
    most = std::max(most, launch.grid[0] * launch.grid[1] * launch.grid[2]);
  return most;
}

class CountingRun {
 public:
  CountingRun(const Count& request, Bench& bench)
      : request_(&request),
        harness_(&bench.harness),
        exam_(&bench.exams.sets.at(request.data_index)),
        pipeline_(request.executable, bench.harness, bench.workspace),
        block_marks_(most_blocks(request.executable.plan) * std::int64_t{sizeof(std::uint64_t)}, "counting") {
    const auto l2_sectors = std::min<std::uint64_t>(
        bench.harness.device().l2_bytes / static_cast<std::int64_t>(sector_bytes), memory::most_l2_sectors);
    const memory::Settings settings{.block_marks = block_marks_.address(), .l2_mask = std::bit_floor(l2_sectors) - 1};
    upload(variable(memory::settings), &settings);
    set_bytes(block_marks_.span(), 0);
  }

  /// The counters of each launch.
  std::vector<std::vector<std::uint64_t>> run(unsigned char marker) {
    std::vector<std::vector<std::uint64_t>> counters;
    const auto collect = [&] { counters.push_back(take_counters()); };
    pipeline_.stage(exam_->inputs, marking(marker));
    pipeline_.queue_setup(collect);
    pipeline_.publish_setup();
    if (request_->cache == CacheMode::warm) {
      pipeline_.queue_run([&] { take_counters(); });
      pipeline_.restore(exam_->inputs);
    } else {
      set_bytes(variable(memory::l2_tags), 0);
    }
    pipeline_.queue_run(collect);
    return counters;
  }

  /// After a run on the first marker.
  std::map<std::string, double> unwritten_shares() {
    std::map<std::string, double> shares;
    unsigned char last_marker = first_marker;
    for (const Buffer& buffer : request_->executable.plan.buffers) {
      if (buffer.access != Access::write) continue;
      if (last_marker != first_marker) run(last_marker = first_marker);
      const Stored output = pipeline_.result(buffer.name);
      const Unwritten unwritten = find_unwritten(*harness_, output, [&](unsigned char marker) {
        run(last_marker = marker);
        return pipeline_.result(buffer.name);
      });
      if (unwritten.count > 0) {
        shares[buffer.name] = static_cast<double>(unwritten.count) / static_cast<double>(output.scalars);
      }
    }
    return shares;
  }

 private:
  [[nodiscard]] Span variable(std::string_view symbol) const { return pipeline_.module().global(std::string(symbol)); }

  /// Also makes ready for the next launch, which finds only L2 as this one left it.
  std::vector<std::uint64_t> take_counters() {
    std::vector<std::uint64_t> striped(memory::stripes * request_->counters);
    download(striped.data(), variable(memory::counters));
    for (const Span span : {variable(memory::counters), variable(memory::l1_tags), block_marks_.span()})
      set_bytes(span, 0);
    std::vector<std::uint64_t> counters(request_->counters);
    for (std::size_t index = 0; index < striped.size(); ++index) {
      const std::size_t counter = index % counters.size();
      const bool is_maximum = counter <= memory::longest_warp_global_waits;
      counters[counter] = is_maximum ? std::max(counters[counter], striped[index]) : counters[counter] + striped[index];
    }
    return counters;
  }

  const Count* request_;
  const Harness* harness_;
  const Exam* exam_;
  Pipeline pipeline_;
  DeviceMemory block_marks_;
};

}  // namespace

Counted count(const Count& request, Bench& bench) {
  Counted counted;
  try {
    CountingRun run(request, bench);
    counted.counters = run.run(first_marker);
    counted.unwritten_share = run.unwritten_shares();
  } catch (const Error& error) {
    counted = {.failure = error.what()};
  }
  counted.worker_spoiled = driver().synchronize(nullptr) != CUDA_SUCCESS || bench.exams.seals.broken(bench.harness);
  return counted;
}

}  // namespace rooftune
