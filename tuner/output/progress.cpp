#include "tuner/output/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>
#include <utility>

#include "tuner/support/log.h"

namespace rooftune {
namespace {

constexpr double draw_period_seconds = 0.1;
constexpr std::size_t usual_columns = 80;

bool stderr_is_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usual_columns;
}

void log_lines(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) log_note(line);
}

}  // namespace

Progress::Progress(const Subject& subject, std::optional<std::uint64_t> planned, std::optional<double> budget_seconds,
                   CommandOptions options)
    : on_terminal_(stderr_is_terminal()), lines_(subject, planned, budget_seconds, on_terminal_, std::move(options)) {
  if (on_terminal_) {
    show_status(lines_.bar(0, terminal_columns()));
  } else {
    log_note(lines_.opening());
  }
}

Progress::~Progress() {
  show_status("");
  log_lines(lines_.take_unlisted_failures());
}

void Progress::starting_from(std::size_t priors) const {
  if (priors > 0) log_note(lines_.starting_from(priors));
}

void Progress::trial_finished(const Trial& trial, bool measured) {
  const double elapsed_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  const std::vector<std::string> lines = lines_.add(trial, measured, elapsed_seconds);
  log_lines(lines);
  // A logged line has erased the bar.
  if (on_terminal_ && (!lines.empty() || elapsed_seconds >= next_draw_seconds_)) {
    show_status(lines_.bar(elapsed_seconds, terminal_columns()));
    next_draw_seconds_ = elapsed_seconds + draw_period_seconds;
  }
}

void Progress::trial_recalled(Outcome outcome, std::optional<double> seconds, const std::function<Trial()>& whole) {
  if (lines_.would_list(outcome)) {
    trial_finished(whole(), false);
  } else {
    lines_.count(outcome, seconds);
  }
}

void Progress::stopped(Stop stop) {
  log_lines(lines_.take_unlisted_failures());
  if (const std::optional<std::string> line = lines_.stopped(stop)) log_note(*line);
}

void Progress::confirming(std::size_t finalists) {
  if (on_terminal_) {
    show_status(lines_.confirming(finalists).substr(0, terminal_columns() - 1));
  } else {
    log_note(lines_.confirming(finalists));
  }
}

}  // namespace rooftune
