#include "tuner/gpu/gate.h"

#include <atomic>

namespace rooftune {
namespace {

/// Holds the stream from construction to destruction, so it opens even if queueing throws.
class Closure {
 public:
  Closure(const Module& harness, std::uint64_t& opened) : opened_(opened), ticket_(opened_.load() + 1) {
    // With unified addressing, page-locked host memory has the same address on the device.
    harness.launch("gate", 1, 1, &opened, ticket_);
  }
  ~Closure() { opened_.store(ticket_); }
  Closure(const Closure&) = delete;
  Closure& operator=(const Closure&) = delete;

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

Gate::Gate(const Module& harness) : harness_(&harness), start_(create_event()), stop_(create_event()) {
  void* flag = nullptr;
  check(driver().allocate_host(&flag, sizeof(std::uint64_t), CU_MEMHOSTALLOC_DEVICEMAP), "allocating host memory");
  opened_.reset(static_cast<std::uint64_t*>(flag));
  *opened_ = 0;
}

double Gate::seconds_of(const Queue& work) {
  {
    const Closure closure(*harness_, *opened_);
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

}  // namespace rooftune
