// `rooftune-relay`: one rank's part in a tune under mpirun or srun. See tuner/cluster/cluster.h.
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "tuner/cluster/launcher.h"
#include "tuner/cluster/site.h"
#include "tuner/protocol/channel.h"
#include "tuner/relay/roles.h"
#include "tuner/support/errors.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/log.h"

namespace rooftune {
namespace {

constexpr int exit_no_environment = 3;
constexpr int exit_interrupted = 130;

Introduction introduction(char* const* words) {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  return {.version = ROOFTUNE_VERSION " for CUDA " ROOFTUNE_TOOLKIT,
          .host = host.data(),
          .cores = usable_cores(),
          .arguments = arguments_digest(words)};
}

/// Closing MPI takes the launcher's help, which it does not give once it has begun to end the job.
void exit_soon() {
  constexpr useconds_t patience_microseconds = 300'000;
  std::signal(SIGALRM, [](int /*number*/) { std::_Exit(exit_interrupted); });
  ualarm(patience_microseconds, 0);
}

void relay(const Placement& placement, char* const* words) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  Mailbox mailbox;
  // With a launcher that it does not know, MPI makes each process a job of its own.
  if (mailbox.ranks() != placement.ranks) {
    throw EnvironmentError("the launcher started {} ranks, but MPI sees {}", placement.ranks, mailbox.ranks());
  }
  for (const std::string& text : mailbox.gather(encode(introduction(words)))) send_frame(worker_socket, text);
  catch_interrupts();
  if (placement.rank == 0) {
    act_as_hub(mailbox);
  } else {
    act_as_host(mailbox);
  }
  if (was_interrupted()) exit_soon();
  mailbox.close();
}

}  // namespace
}  // namespace rooftune

// NOLINTNEXTLINE(bugprone-exception-escape): only if reporting an error fails in turn
int main(int /*count*/, char** words) {
  const rooftune::Placement placement = rooftune::placement_of_this_process();
  try {
    rooftune::relay(placement, words);
    return 0;
  } catch (const std::exception& error) {
    rooftune::log_error(rooftune::formatted("rank {}: {}", placement.rank, error.what()));
    return rooftune::exit_no_environment;
  }
}
