#include "tuner/support/interrupt.h"

#include <csignal>

#include "tuner/support/errors.h"

namespace rooftune {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = 1; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    // As under nohup.
    if (number == SIGHUP && before.sa_handler == SIG_IGN) continue;
    // A second signal ends the process at once, but writes to a closed pipe may go on while it unwinds.
    action.sa_flags = number == SIGPIPE ? SA_RESTART : static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
}

void check_interrupt() {
  if (interrupted != 0) throw Interrupted();
}

}  // namespace rooftune
