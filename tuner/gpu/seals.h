// Checksums over memory that a kernel must leave alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuner/gpu/harness.h"

namespace rooftune {

class Seals {
 public:
  /// `offence` completes "it wrote ...".
  void add(Span span, std::string offence) {
    spans_.push_back(span);
    offences_.push_back(std::move(offence));
  }

  void close(const Harness& harness) { sums_ = harness.checksums(spans_); }

  /// What was done to the first span that has changed since `close`.
  [[nodiscard]] std::optional<std::string> broken(const Harness& harness) const {
    const std::vector<std::uint64_t> sums = harness.checksums(spans_);
    const auto changed = std::ranges::mismatch(sums, sums_).in1;
    if (changed == sums.end()) return std::nullopt;
    return "it wrote " + offences_[changed - sums.begin()];
  }

 private:
  std::vector<Span> spans_;
  std::vector<std::string> offences_;
  std::vector<std::uint64_t> sums_;
};

}  // namespace rooftune
