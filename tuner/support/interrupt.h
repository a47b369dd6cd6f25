// SIGINT, SIGTERM, SIGHUP and SIGPIPE become an exception at a point where nothing is half done.
#pragma once

#include <functional>

namespace rooftune {

/// A process that still runs a second after the signal is ended from another thread, which runs every pending Cleanup,
/// calls `report`, and exits with 130. Further signals change nothing.
void catch_interrupts(std::function<void()> report = [] {});

/// Whether a signal has arrived.
[[nodiscard]] bool was_interrupted();

/// Throws Interrupted once one has.
void check_interrupt();

}  // namespace rooftune
