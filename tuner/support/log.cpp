#include "tuner/support/log.h"

#include <fcntl.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>
#include <unistd.h>

#include <iostream>
#include <memory>
#include <mutex>

namespace rooftune {
namespace {

/// The thread that ends an interrupted process logs too.
std::mutex stderr_mutex;

void draw_status(std::string_view line) {
  static bool shown = false;
  if (shown || !line.empty()) std::cerr << "\r" + std::string(line) + "\x1b[K";
  shown = !line.empty();
}

void write(spdlog::level::level_enum level, std::string_view message) {
  static spdlog::logger logger("rooftune", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_st>());
  const std::scoped_lock lock(stderr_mutex);
  draw_status("");
  logger.set_pattern(level == spdlog::level::info ? "%v" : "%^%l:%$ %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // A new descriptor gets the lowest free number.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void log_note(std::string_view message) { write(spdlog::level::info, message); }
void log_warning(std::string_view message) { write(spdlog::level::warn, message); }
void log_error(std::string_view message) { write(spdlog::level::err, message); }

void show_status(std::string_view line) {
  const std::scoped_lock lock(stderr_mutex);
  draw_status(line);
}

}  // namespace rooftune
