#include "tuner/protocol/lifeline.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "tuner/support/abandoned.h"

namespace rooftune {

void end_with_supervisor(int socket) {
  // Unlike PR_SET_PDEATHSIG, a socket knows of a death before the start, and is not tied to the thread that spawned.
  pollfd hangup{.fd = socket, .events = POLLRDHUP};
  while (poll(&hangup, 1, -1) <= 0) {
  }
  const pid_t group = getpid();
  // The folder can go only once nothing writes to it, so a child leaves the group, kills it, and then removes that.
  const pid_t child = fork();
  if (child > 0) waitpid(child, nullptr, 0);
  if (child == 0) setpgid(0, 0);
  kill(-group, SIGKILL);
  if (const char* folder = std::getenv("TMPDIR")) remove_once_abandoned(folder);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace rooftune
