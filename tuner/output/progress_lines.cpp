#include "tuner/output/progress_lines.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tuner/output/phrases.h"
#include "tuner/store/recording.h"

namespace rooftune {
namespace {

constexpr std::uint64_t listed_failures = 10;
constexpr double count_period_seconds = 5;
constexpr std::size_t bar_cells = 20;

/// "42 s", "3 min" or "1.5 h": an estimate deserves no more.
std::string rough_duration(double seconds) {
  if (seconds < 100) return formatted("{:.0f} s", std::ceil(seconds));
  return seconds < 6000 ? formatted("{:.0f} min", seconds / 60) : formatted("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressLines::ProgressLines(Subject subject, std::optional<std::uint64_t> planned,
                             std::optional<double> budget_seconds, bool has_bar, CommandOptions options)
    : subject_(std::move(subject)),
      planned_(planned),
      budget_seconds_(budget_seconds),
      has_bar_(has_bar),
      options_(std::move(options)) {}

std::string ProgressLines::opening() const {
  return formatted("{}: tuning{}{}", subject_text(subject_), planned_ ? " " + counted(*planned_, "configuration") : "",
                   budget_seconds_ ? " for at most " + rough_duration(*budget_seconds_) : "");
}

std::string ProgressLines::starting_from(std::size_t priors) const {
  return formatted("{}: starting from {}", subject_text(subject_), counted(priors, "earlier sweep"));
}

void ProgressLines::count(Outcome outcome, std::optional<double> seconds) {
  ++finished_;
  if (seconds) best_seconds_ = std::min(*seconds, best_seconds_.value_or(*seconds));
  if (outcome == Outcome::correct) return;
  ++failed_;
  ++failures_[outcome];
}

bool ProgressLines::would_list(Outcome outcome) const {
  return outcome != Outcome::correct && (!failures_.contains(outcome) || failures_.at(outcome) < listed_failures);
}

std::vector<std::string> ProgressLines::add(const Trial& trial, bool measured, double elapsed_seconds) {
  const std::string name = subject_text(subject_);
  const std::optional<double> seconds = trial.timing ? std::optional(trial.timing->seconds) : std::nullopt;
  std::vector<std::string> lines;
  if (would_list(trial.outcome)) {
    lines = {name + ": " + failure_text(trial)};
    if (!is_foreign(subject_)) lines.push_back("  " + one_line(reproducer(subject_, trial.configuration, options_)));
  } else if (!has_bar_ && seconds && (!best_seconds_ || seconds < best_seconds_)) {
    lines = {formatted("{}: best {}: {}", name, duration_text(*seconds), configuration_text(active_knobs(trial)))};
  }
  count(trial.outcome, seconds);
  if (measured) ++measured_;
  if (!has_bar_ && elapsed_seconds >= last_count_seconds_ + count_period_seconds) {
    last_count_seconds_ = elapsed_seconds;
    lines.push_back(name + ": " + count_text(elapsed_seconds));
  }
  return lines;
}

std::string ProgressLines::bar(double elapsed_seconds, std::size_t columns) const {
  std::string line = subject_text(subject_) + " ";
  if (planned_ || budget_seconds_) {
    const auto share = [](double part, double whole) { return part < whole ? part / whole : 1.0; };
    const double done = std::max(planned_ ? share(static_cast<double>(finished_), static_cast<double>(*planned_)) : 0,
                                 budget_seconds_ ? share(elapsed_seconds, *budget_seconds_) : 0);
    line += formatted("[{:<{}}] ", std::string(static_cast<std::size_t>(done * bar_cells), '#'), bar_cells);
  }
  return (line + count_text(elapsed_seconds)).substr(0, std::max<std::size_t>(columns, 1) - 1);
}

std::optional<std::string> ProgressLines::stopped(Stop stop) const {
  if (stop == Stop::exhausted) return std::nullopt;
  return formatted("{}: stopped after {}: {}", subject_text(subject_), counted(finished_, "trial"), stop_text(stop));
}

std::string ProgressLines::confirming(std::size_t finalists) const {
  return formatted("{}: confirming {} after {}", subject_text(subject_), counted(finalists, "finalist"),
                   counted(finished_, "trial"));
}

std::vector<std::string> ProgressLines::take_unlisted_failures() {
  std::vector<std::string> lines;
  for (auto& [outcome, count] : failures_) {
    if (count <= listed_failures) continue;
    lines.push_back(
        formatted("{}: {} more {}, not listed", subject_text(subject_), count - listed_failures, name_of(outcome)));
    count = listed_failures;
  }
  return lines;
}

std::optional<double> ProgressLines::seconds_left(double elapsed_seconds) const {
  std::optional<double> left;
  if (budget_seconds_) left = std::max(0.0, *budget_seconds_ - elapsed_seconds);
  if (planned_ && measured_ > 0) {
    const auto remaining = static_cast<double>(*planned_ - std::min(*planned_, finished_));
    const double at_this_pace = remaining * elapsed_seconds / static_cast<double>(measured_);
    left = std::min(at_this_pace, left.value_or(at_this_pace));
  }
  return left;
}

std::string ProgressLines::count_text(double elapsed_seconds) const {
  std::string text = planned_ ? formatted("{}/{}", finished_, *planned_) : counted(finished_, "trial");
  if (const auto left = seconds_left(elapsed_seconds)) text += formatted(", {} left", rough_duration(*left));
  if (best_seconds_) text += ", best " + duration_text(*best_seconds_);
  if (failed_ > 0) text += formatted(", {} failed", failed_);
  return text;
}

}  // namespace rooftune
