// What turns configurations into trials: a GPU, or a recording of one.
#pragma once

#include <vector>

#include "tuner/tuning/brief.h"

namespace rooftune {

struct Finished {
  Trial trial;
  bool was_measured = false;      ///< and not already known
  std::function<Trial()> reread;  ///< from the journal, so that the trial need not be kept; empty if it is not there
};

/// The trial of a configuration whose machine code and launches are those of `twin`.
inline Trial as_twin_of(const Trial& own, Trial twin) {
  twin.configuration = own.configuration;
  twin.idle_knobs = own.idle_knobs;
  twin.fingerprint = own.fingerprint;
  twin.compile_seconds = own.compile_seconds;
  twin.changes_layout = own.changes_layout;
  return twin;
}

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// How many configurations it is worth having outstanding.
  [[nodiscard]] virtual std::size_t capacity() const = 0;

  /// The fewest outstanding configurations that keep the compilers busy. A search that learns starts with no more.
  [[nodiscard]] virtual std::size_t parallelism() const { return capacity(); }

  /// How many trials can be measured at once.
  [[nodiscard]] virtual std::size_t cards() const { return 1; }

  /// The trials of the space that earlier runs finished, in the order that they did. It gives them only once.
  virtual Briefs take_recalled() { return {}; }

  virtual void submit(const Assignment& configuration) = 0;

  /// Waits for one of the outstanding configurations, in any order.
  virtual Finished collect() = 0;

  /// Drops the outstanding configurations.
  virtual void abandon() = 0;

  /// Verifies correct trials again and re-times them side by side. Returns them in the same order.
  virtual std::vector<Trial> confirm(const std::vector<Trial>& finalists) = 0;

  /// The winner, with `serves_other_sizes`, or with a warning if it fails at one.
  virtual Trial try_other_sizes(Trial winner) = 0;
};

}  // namespace rooftune
