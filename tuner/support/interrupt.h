// SIGINT, SIGTERM, SIGHUP and SIGPIPE become an exception at a point where nothing is half done.
#pragma once

namespace rooftune {

void catch_interrupts();

/// Throws Interrupted once a signal has arrived.
void check_interrupt();

}  // namespace rooftune
