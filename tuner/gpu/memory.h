// Device memory.
#pragma once

#include <cstdint>
#include <string_view>

#include "tuner/gpu/driver.h"

namespace rooftune {

/// A range of device memory that something else owns.
struct Span {
  CUdeviceptr address = 0;
  std::int64_t bytes = 0;
};

std::int64_t free_bytes();

/// Throws an OutOfMemory that says how much `purpose` needs and how much is free.
[[noreturn]] void throw_out_of_memory(std::string_view purpose, double needed_bytes);

class DeviceMemory {
 public:
  DeviceMemory() = default;

  /// `purpose` names it in the error if the device has too little memory.
  DeviceMemory(std::int64_t bytes, std::string_view purpose);

  [[nodiscard]] Span span() const { return {.address = address_.get(), .bytes = bytes_}; }
  [[nodiscard]] CUdeviceptr address() const { return address_.get(); }

 private:
  OwnedNumber<&Driver::release> address_;
  std::int64_t bytes_ = 0;
};

/// These two are queued; the next two wait.
void set_bytes(Span span, unsigned char value);
void copy_bytes(CUdeviceptr to, Span from);

void upload(Span to, const void* from);
void download(void* to, Span from);

}  // namespace rooftune
