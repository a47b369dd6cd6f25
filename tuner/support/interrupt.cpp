#include "tuner/support/interrupt.h"

#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "tuner/support/cleanup.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

constexpr int interrupted_exit_code = 130;
constexpr std::chrono::seconds time_to_unwind(1);
constexpr timeval time_to_clean_up{.tv_sec = 0, .tv_usec = 700'000};

std::atomic<bool> interrupted = false;
sem_t first_signal;

void on_signal(int /*number*/) {
  if (!interrupted.exchange(true)) sem_post(&first_signal);
}

/// For a main thread that does not look at the flag: it may be deep in a parser, or waiting for a lock or a full pipe.
[[noreturn]] void end_if_late(const std::function<void()>& report) {
  while (sem_wait(&first_signal) != 0) {
  }
  std::this_thread::sleep_for(time_to_unwind);
  // What follows can get stuck too.
  std::signal(SIGALRM, [](int /*number*/) { std::_Exit(interrupted_exit_code); });
  const itimerval limit{.it_value = time_to_clean_up};
  setitimer(ITIMER_REAL, &limit, nullptr);
  run_last_cleanups();
  report();
  while (wait(nullptr) > 0) {
  }
  std::_Exit(interrupted_exit_code);
}

}  // namespace

void catch_interrupts(std::function<void()> report) {
  // The compilers of a killed worker become this process's children, so that it can wait for their end too.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sem_init(&first_signal, 0, 0);
  std::thread(end_if_late, std::move(report)).detach();
  // A limit on the size of files is then an error like a full disk, in the workers too.
  std::signal(SIGXFSZ, SIG_IGN);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    // As under nohup.
    if (number != SIGHUP || before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

bool was_interrupted() { return interrupted; }

void check_interrupt() {
  if (was_interrupted()) throw Interrupted();
}

}  // namespace rooftune
