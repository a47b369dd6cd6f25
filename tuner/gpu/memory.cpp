#include "tuner/gpu/memory.h"

namespace rooftune {
namespace {

std::string memory_text(double bytes) {
  constexpr double mebibyte = 1 << 20;
  constexpr double gibibyte = 1 << 30;
  return bytes < gibibyte ? formatted("{:.1f} MiB", bytes / mebibyte) : formatted("{:.1f} GiB", bytes / gibibyte);
}

}  // namespace

std::int64_t free_bytes() {
  std::size_t bytes = 0;
  std::size_t total_bytes = 0;
  check(driver().memory_info(&bytes, &total_bytes), "describing the GPU");
  return static_cast<std::int64_t>(bytes);
}

void throw_out_of_memory(std::string_view purpose, double needed_bytes) {
  throw OutOfMemory("the GPU has too little free memory for {}: {} needed, {} free", purpose, memory_text(needed_bytes),
                    memory_text(static_cast<double>(free_bytes())));
}

DeviceMemory::DeviceMemory(std::int64_t bytes, std::string_view purpose) : bytes_(bytes) {
  CUdeviceptr address = 0;
  const CUresult status = driver().allocate(&address, bytes);
  // The driver calls a size beyond its address space invalid.
  if (status != CUDA_SUCCESS && (status == CUDA_ERROR_OUT_OF_MEMORY || bytes > free_bytes())) {
    throw_out_of_memory(purpose, static_cast<double>(bytes));
  }
  check(status, formatted("allocating {} bytes for {}", bytes, purpose));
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
