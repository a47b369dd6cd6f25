#include "tuner/cluster/cluster.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/support/errors.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {
namespace {

constexpr double joining_deadline_seconds = 300;
constexpr double leaving_deadline_seconds = 10;

Path relay_program(const Placement& placement) {
  Path program = installed_program("rooftune-relay");
  if (std::filesystem::exists(program)) return program;
  throw EnvironmentError(
      "this is rank {} of {}, but rooftune was built without MPI: start one process, or install libopenmpi-dev and "
      "build again (ROOFTUNE_MPI=off makes each rank a tune of its own)",
      placement.rank, placement.ranks);
}

/// Rank 0 holds two sockets for each worker of the cluster, and the usual soft limit is 1024.
void allow_many_sockets() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

std::vector<Introduction> await_introductions(int hub, int ranks) {
  std::vector<Introduction> introductions;
  for (int rank = 0; rank < ranks; ++rank) {
    if (!await_input(hub, joining_deadline_seconds)) {
      throw EnvironmentError(
          "the {} ranks did not meet within {} s: each must run `rooftune tune` (ROOFTUNE_MPI=off makes this one a "
          "tune of its own)",
          ranks, joining_deadline_seconds);
    }
    const std::optional<std::string> text = receive_frame(hub);
    check_interrupt();
    if (!text) {
      throw EnvironmentError(
          "MPI did not join the {} ranks: use the mpirun of the MPI that rooftune was built with, or srun --mpi=pmix",
          ranks);
    }
    introductions.push_back(decode_introduction(*text));
  }
  return introductions;
}

/// The hub ends once every rank has stopped its workers and removed their folders.
void dismiss(int hub) {
  shutdown(hub, SHUT_WR);
  const Stopwatch waited;
  // An interrupt must not cut this short.
  while (!has_input(hub, poll_milliseconds) && waited.seconds() < leaving_deadline_seconds) {
  }
}

}  // namespace

Cluster::Cluster(const Placement& placement, char* const* words) {
  if (placement.ranks == 1) return;
  allow_many_sockets();
  const int hub = hub_.emplace(relay_program(placement)).socket();
  std::vector<Introduction> introductions = await_introductions(hub, placement.ranks);
  introductions.front().arguments = arguments_digest(words);
  try {
    sites_ = sites_for(introductions);
  } catch (const Error&) {
    dismiss(hub);
    throw;
  }
  for (Site& site : sites_) site.hub = hub;
}

Cluster::~Cluster() {
  if (hub_) dismiss(hub_->socket());
}

void become_relay(const Placement& placement, char** words) {
  const Path program = relay_program(placement);
  execv(program.c_str(), words);
  throw EnvironmentError("{}: cannot be started: {}", program.string(), system_reason());
}

}  // namespace rooftune
