// Messages for the user, on stderr.
#pragma once

#include <string_view>

namespace rooftune {

/// Occupies the standard descriptors that the program was started without, so that no file gets one and is logged into.
/// Writes to them still fail.
void reserve_standard_streams();

void log_note(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

/// Shows a line on a terminal that the next status or message replaces. An empty one clears it.
void show_status(std::string_view line);

}  // namespace rooftune
