#include "tuner/tuning/worker.h"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/protocol/encoding.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

/// A poll that takes longer shows that the job was suspended, its workers included.
constexpr double longest_poll_seconds = 0.25;

bool is_killed_from_outside(int status) {
  constexpr std::array signals{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGUSR2};
  return WIFSIGNALED(status) && std::ranges::count(signals, WTERMSIG(status)) > 0;
}

std::string death_text(int status, const Site& site) {
  if (WIFSIGNALED(status)) return formatted("crashed ({})", strsignal(WTERMSIG(status)));
  constexpr int not_loadable = 127;
  if (WEXITSTATUS(status) == not_loadable) {
    throw EnvironmentError("no usable CUDA Toolkit: NVRTC cannot be loaded{}", whereabouts(site));
  }
  return formatted("ended with status {}", WEXITSTATUS(status));
}

[[noreturn]] void throw_refusal(const Refusal& refusal, const Site& site) {
  const std::string message = refusal.message + whereabouts(site);
  if (refusal.is_out_of_memory) throw OutOfMemory("{}", message);
  if (!refusal.is_input_error) throw EnvironmentError("{}", message);
  // Sources travel with a request, so a file of the user's that a worker names is a data file.
  const bool is_about_remote_file = site.rank != 0 && message.starts_with('/');
  throw InputError("{}{}", message, is_about_remote_file ? "; a data file needs the same path on every machine" : "");
}

}  // namespace

std::vector<Site> sites_of(const WorkerOptions& options) {
  std::vector<Site> sites = options.ranks;
  if (sites.empty()) sites.push_back({.jobs = static_cast<unsigned>(usable_cores().size())});
  sites.front().program = options.program;
  if (options.jobs != 0) {
    for (Site& site : sites) site.jobs = options.jobs;
  }
  return sites;
}

Process& Worker::process() {
  if (!process_) {
    process_ = site_.rank == 0 ? start_here(site_.program, niceness_) : start_on_rank(site_, niceness_);
    has_replied_ = false;
  }
  return *process_;
}

void Worker::kill() const {
  if (process_) process_->kill();
}

int Worker::stop() { return process_ ? std::exchange(process_, nullptr)->stop() : 0; }

void Worker::send(const Request& request, double deadline_seconds) {
  // If the worker has died, receiving says so.
  send_frame(process().socket(), encode(request));
  since_request_ = {};
  deadline_seconds_ = deadline_seconds;
  waited_seconds_ = 0;
}

Worker& Worker::first_ready(const std::vector<Worker*>& workers) {
  std::vector<pollfd> sockets;
  sockets.reserve(workers.size());
  for (const Worker* worker : workers) sockets.push_back({.fd = worker->process_->socket(), .events = POLLIN});
  while (true) {
    check_interrupt();
    const Stopwatch polling;
    const bool has_polled = poll(sockets.data(), sockets.size(), poll_milliseconds) >= 0;
    const double seconds = std::min(polling.seconds(), longest_poll_seconds);
    for (Worker* worker : workers) worker->waited_seconds_ += seconds;
    for (std::size_t index = 0; has_polled && index < workers.size(); ++index) {
      if (sockets[index].revents != 0 || workers[index]->seconds_left() <= 0) return *workers[index];
    }
  }
}

Loss Worker::collect_loss(bool timed_out) {
  const int status = stop();
  // A scheduler's SIGTERM reaches the workers too, and is no fault of the trial in flight.
  check_interrupt();
  const bool ended_itself = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;  // see Claim
  if (timed_out || ended_itself)
    return {.timed_out = true, .reason = formatted("took longer than {:.3g} s", deadline_seconds_)};
  return {.was_killed = is_killed_from_outside(status), .reason = death_text(status, site_)};
}

std::variant<Reply, Loss> Worker::receive_reply() {
  first_ready({this});
  if (!has_input(process_->socket())) return collect_loss(/*timed_out=*/true);
  const std::optional<std::string> bytes = receive_frame(process_->socket());
  if (!bytes) return collect_loss(/*timed_out=*/false);
  has_replied_ = true;
  Reply reply = decode_reply(*bytes);
  if (const auto* refusal = std::get_if<Refusal>(&reply)) throw_refusal(*refusal, site_);
  return reply;
}

}  // namespace rooftune
