// What the builds of one source have taken, and what follows from that for the next.
#pragma once

#include <deque>

#include "tuner/protocol/messages.h"

namespace rooftune {

/// No build gets longer, unless its spec's `timeout` does.
constexpr double longest_compile_seconds = 300;

class CompileCosts {
 public:
  void note(const BuiltBatch& batch);

  /// How many builds should share a program: cheap ones many, and heavy ones none.
  [[nodiscard]] std::size_t batch_size() const;

  /// Whether enough of a build is the compiler's fixed cost for it to pay to repeat the source with other macros.
  [[nodiscard]] bool are_light() const;

  /// When a build has run away, compared with the others.
  [[nodiscard]] double deadline_seconds() const;

 private:
  [[nodiscard]] double typical_seconds() const;

  std::deque<double> recent_seconds_;
  double slowest_seconds_ = 0;
  std::size_t batched_ = 0;
  std::size_t compiled_alone_ = 0;  ///< of those
};

}  // namespace rooftune
