#include "tuner/support/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include <iostream>
#include <memory>

namespace rooftune {
namespace {

void write(spdlog::level::level_enum level, std::string_view message) {
  static spdlog::logger logger("rooftune", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_st>());
  show_status("");
  logger.set_pattern(level == spdlog::level::info ? "%v" : "%^%l:%$ %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace

void log_note(std::string_view message) { write(spdlog::level::info, message); }
void log_warning(std::string_view message) { write(spdlog::level::warn, message); }
void log_error(std::string_view message) { write(spdlog::level::err, message); }

void show_status(std::string_view line) {
  static bool shown = false;
  if (shown || !line.empty()) std::cerr << "\r" + std::string(line) + "\x1b[K";
  shown = !line.empty();
}

}  // namespace rooftune
