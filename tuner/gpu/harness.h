// The host side of kernels/harness: operations on buffers of any type and layout.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/harness/parameters.h"
#include "models/profile.h"
#include "tuner/gpu/module.h"

namespace rooftune {

using harness::Stored;

/// The buffer at an address, in its own layout. `offsets` is needed if that has `offset_code`.
Stored stored_at(CUdeviceptr address, const Buffer& buffer, CUdeviceptr offsets = 0);

class Harness {
 public:
  Harness(const Blob& cubin, Device device);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const Module& module() const { return module_; }

  /// Queues a kernel of `module` that spreads `count` items over its grid.
  template <class... Arguments>
  void spread(const Module& module, const std::string& kernel, std::int64_t count, Arguments... arguments) const {
    const std::int64_t resident = std::int64_t{device_.sm_count} * device_.max_threads_per_sm / block_threads;
    module.launch(kernel, std::min((count / block_threads) + 1, waves * resident), block_threads, arguments...);
  }

  /// Runs `queue(address)` on a default `Result` in device memory, and waits for what it leaves there.
  template <class Result, class Queue>
  [[nodiscard]] Result result_of(Queue queue) const {
    Result result{};
    const Span span{.address = results_.address(), .bytes = sizeof result};
    upload(span, &result);
    queue(span.address);
    download(&result, span);
    return result;
  }

  void fill(const Stored& buffer, harness::Distribution distribution, std::array<double, 2> parameters,
            std::uint64_t seed) const;
  void copy(const Stored& to, const Stored& from) const;
  void poison(const Stored& output, const Stored& expected, CUdeviceptr unwritten) const;
  void write_guard(Span band) const;

  /// Clears the mark, a bool a scalar, of those that do not hold `byte` throughout. Returns how many are left.
  [[nodiscard]] std::uint64_t find_unwritten(const Stored& output, unsigned char byte, CUdeviceptr marks) const;
  [[nodiscard]] harness::Comparison compare(const Stored& output, const Stored& expected, double relative,
                                            double absolute) const;
  [[nodiscard]] harness::Summary summarize(const Stored& buffer) const;
  [[nodiscard]] std::vector<std::uint64_t> checksums(const std::vector<Span>& spans) const;

 private:
  static constexpr int block_threads = 256;
  static constexpr std::int64_t waves = 4;
  static constexpr std::int64_t results_bytes = 1 << 20;

  Device device_;
  Module module_;
  DeviceMemory results_;
};

}  // namespace rooftune
