#include "tuner/gpu/timer.h"

#include <atomic>

namespace rooftune {
namespace {

/// L2 is not strictly least-recently-used, so it takes a few times its size to empty it.
constexpr std::int64_t flush_multiple = 4;
constexpr double dropped_clock_ratio = 0.97;

/// Holds the stream from construction to destruction, so it opens even if queueing throws.
class Gate {
 public:
  Gate(const Harness& harness, std::uint64_t& opened) : opened_(opened), ticket_(opened_.load() + 1) {
    // With unified addressing, page-locked host memory has the same address on the device.
    harness.module().launch("gate", 1, 1, &opened, ticket_);
  }
  ~Gate() { opened_.store(ticket_); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

 private:
  std::atomic_ref<std::uint64_t> opened_;
  std::uint64_t ticket_;
};

}  // namespace

Timer::Timer(const Harness& harness)
    : harness_(&harness), zeros_(flush_multiple * harness.device().l2_bytes, "emptying L2") {
  set_bytes(zeros_.span(), 0);
  void* flag = nullptr;
  check(driver().allocate_host(&flag, sizeof(std::uint64_t), CU_MEMHOSTALLOC_DEVICEMAP), "allocating host memory");
  opened_.reset(static_cast<std::uint64_t*>(flag));
  *opened_ = 0;
  sample(1, CacheMode::cold, [] {});
  clock_dropped();
}

CUevent Timer::event(std::size_t index) {
  while (events_.size() <= index) {
    CUevent created = nullptr;
    check(driver().event_create(&created, CU_EVENT_DEFAULT), "creating an event");
    events_.emplace_back(created);
  }
  return events_[index].get();
}

void Timer::flush_l2() const {
  const std::int64_t vectors = zeros_.span().bytes / 16;
  harness_->spread(harness_->module(), "flush", vectors, zeros_.address(), vectors);
}

std::vector<double> Timer::sample(int count, CacheMode cache, const Queue& work, const Queue& reset) {
  const auto runs = static_cast<std::size_t>(count);
  event(2 * runs);
  if (cache == CacheMode::warm) {
    reset();
    work();
  }
  for (std::size_t run = 0; run < runs; ++run) {
    reset();
    if (cache == CacheMode::cold) flush_l2();
    const Gate gate(*harness_, *opened_);
    check(driver().event_record(event(2 * run), nullptr), "recording an event");
    work();
    check(driver().event_record(event((2 * run) + 1), nullptr), "recording an event");
  }
  synchronize();
  std::vector<double> seconds;
  for (std::size_t run = 0; run < runs; ++run) {
    float milliseconds = 0;
    check(driver().event_elapsed(&milliseconds, event(2 * run), event((2 * run) + 1)), "reading an event");
    seconds.push_back(1e-3 * milliseconds);
  }
  return seconds;
}

bool Timer::clock_dropped() {
  const auto hertz = harness_->result_of<double>(
      [&](CUdeviceptr result) { harness_->module().launch("measure_clock", 1, 1, result); });
  highest_hertz_ = std::max(highest_hertz_, std::min(hertz, harness_->device().clock_hertz));
  return hertz < dropped_clock_ratio * highest_hertz_;
}

}  // namespace rooftune
