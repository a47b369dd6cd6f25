// What Progress says, apart from the clock and the terminal.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tuner/output/report.h"
#include "tuner/store/records.h"

namespace rooftune {

class ProgressLines {
 public:
  /// With a status bar there is no need for lines about the count or the best time. `options` are for reproducers.
  ProgressLines(Subject subject, std::optional<std::uint64_t> planned, std::optional<double> budget_seconds,
                bool has_bar, CommandOptions options = {});

  [[nodiscard]] std::string opening() const;
  [[nodiscard]] std::string starting_from(std::size_t priors) const;

  /// Counts the trial, and returns the lines to log for it.
  std::vector<std::string> add(const Trial& trial, bool measured, double elapsed_seconds);

  /// Counts a trial that gets no line.
  void count(Outcome outcome, std::optional<double> seconds);

  /// Whether the next trial with this outcome would get the line of a failure.
  [[nodiscard]] bool would_list(Outcome outcome) const;

  /// The status bar, in ASCII, shorter than `columns`: a line that wraps cannot be replaced.
  [[nodiscard]] std::string bar(double elapsed_seconds, std::size_t columns) const;

  [[nodiscard]] std::optional<std::string> stopped(Stop stop) const;
  [[nodiscard]] std::string confirming(std::size_t finalists) const;

  /// Counts of the failures that got no line. Each is reported once.
  std::vector<std::string> take_unlisted_failures();

 private:
  [[nodiscard]] std::optional<double> seconds_left(double elapsed_seconds) const;
  [[nodiscard]] std::string count_text(double elapsed_seconds) const;

  Subject subject_;
  std::optional<std::uint64_t> planned_;
  std::optional<double> budget_seconds_;
  bool has_bar_;
  CommandOptions options_;
  std::uint64_t finished_ = 0;
  std::uint64_t measured_ = 0;
  std::uint64_t failed_ = 0;
  std::map<Outcome, std::uint64_t> failures_;
  std::optional<double> best_seconds_;
  double last_count_seconds_ = 0;
};

}  // namespace rooftune
