// Progress on stderr: a bar on a terminal, and plain lines otherwise.
#pragma once

#include <cstdint>
#include <optional>

#include "tuner/store/records.h"

namespace rooftune {

class Progress {
 public:
  /// A sweep begins. `planned` is the number of trials, if it is known; `budget_seconds` may end it sooner.
  Progress(const Subject& subject, std::optional<std::uint64_t> planned, std::optional<double> budget_seconds);
  ~Progress();

  /// `measured` is false for a trial that took no time, such as one from the journal. A failure gets a line with its
  /// reproducer.
  void trial_finished(const Trial& trial, bool measured);

  void confirming(std::size_t finalists);
};

}  // namespace rooftune
