#include "tuner/gpu/memory.h"

namespace rooftune {

DeviceMemory::DeviceMemory(std::int64_t bytes, std::string_view purpose) : bytes_(bytes) {
  CUdeviceptr address = 0;
  check(driver().allocate(&address, bytes), formatted("allocating {} bytes for {}", bytes, purpose));
  address_ = OwnedNumber<&Driver::release>(address);
}

void set_bytes(Span span, unsigned char value) {
  check(driver().set_bytes(span.address, value, span.bytes, nullptr), "setting memory");
}

void copy_bytes(CUdeviceptr to, Span from) {
  check(driver().copy(to, from.address, from.bytes, nullptr), "copying memory");
}

void upload(Span to, const void* from) { check(driver().upload(to.address, from, to.bytes), "copying to the GPU"); }

void download(void* to, Span from) { check(driver().download(to, from.address, from.bytes), "copying from the GPU"); }

}  // namespace rooftune
