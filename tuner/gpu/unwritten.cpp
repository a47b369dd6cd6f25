#include "tuner/gpu/unwritten.h"

namespace rooftune {

Poison marking(unsigned char marker) {
  return [marker](const Buffer& buffer, const Stored& stored) {
    set_bytes({.address = stored.address, .bytes = stored_bytes(buffer)}, marker);
  };
}

Unwritten find_unwritten(const Harness& harness, const Stored& output,
                         const std::function<Stored(unsigned char marker)>& run_again) {
  constexpr unsigned char second_marker = 0x5A;
  DeviceMemory marks(output.scalars, "marks");
  set_bytes(marks.span(), 1);
  if (harness.find_unwritten(output, first_marker, marks.address()) == 0) return {};
  const std::uint64_t count = harness.find_unwritten(run_again(second_marker), second_marker, marks.address());
  return {.marks = std::move(marks), .count = count};
}

}  // namespace rooftune
