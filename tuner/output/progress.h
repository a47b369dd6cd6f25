// Progress on stderr: a bar on a terminal, and plain lines otherwise.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "tuner/output/progress_lines.h"
#include "tuner/store/records.h"

namespace rooftune {

class Progress {
 public:
  /// A sweep begins. `planned` is the number of trials, if it is known; `budget_seconds` may end it sooner.
  Progress(const Subject& subject, std::optional<std::uint64_t> planned, std::optional<double> budget_seconds,
           CommandOptions options = {});
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Says how many earlier sweeps the search learns from, if any.
  void starting_from(std::size_t priors) const;

  /// `measured` is false for a trial that took no time, such as one from the journal. A failure gets a line with its
  /// reproducer.
  void trial_finished(const Trial& trial, bool measured);

  /// The same for a trial of an earlier run, which is made `whole` only if it is a failure that gets a line.
  void trial_recalled(Outcome outcome, std::optional<double> seconds, const std::function<Trial()>& whole);

  /// Says why the search ended, unless it tried everything.
  void stopped(Stop stop);

  void confirming(std::size_t finalists);

 private:
  bool on_terminal_;
  ProgressLines lines_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_draw_seconds_ = 0;
};

}  // namespace rooftune
