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

CUevent create_event() {
  CUevent event = nullptr;
  check(driver().event_create(&event, CU_EVENT_DEFAULT), "creating an event");
  return event;
}

}  // namespace

Timer::Timer(const Harness& harness)
    : harness_(&harness),
      zeros_(flush_multiple * harness.device().l2_bytes, "emptying L2"),
      start_(create_event()),
      stop_(create_event()) {
  set_bytes(zeros_.span(), 0);
  void* flag = nullptr;
  check(driver().allocate_host(&flag, sizeof(std::uint64_t), CU_MEMHOSTALLOC_DEVICEMAP), "allocating host memory");
  opened_.reset(static_cast<std::uint64_t*>(flag));
  *opened_ = 0;
  sample(1, CacheMode::cold, [] {});
  clock_dropped();
}

void Timer::flush_l2() const {
  const std::int64_t vectors = zeros_.span().bytes / 16;
  harness_->spread(harness_->module(), "flush", vectors, zeros_.address(), vectors);
}

double Timer::time_once(const Queue& work) {
  {
    const Gate gate(*harness_, *opened_);
    check(driver().event_record(start_.get(), nullptr), "recording an event");
    work();
    check(driver().event_record(stop_.get(), nullptr), "recording an event");
  }
  // Queueing the next sample during this one would add half a microsecond to it, and scatter.
  synchronize();
  float milliseconds = 0;
  check(driver().event_elapsed(&milliseconds, start_.get(), stop_.get()), "reading an event");
  return 1e-3 * milliseconds;
}

std::vector<double> Timer::sample(int count, CacheMode cache, const Queue& work, const Queue& reset) {
  if (cache == CacheMode::warm) {
    reset();
    work();
  }
  std::vector<double> seconds(count);
  for (double& run_seconds : seconds) {
    reset();
    if (cache == CacheMode::cold) flush_l2();
    run_seconds = time_once(work);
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
