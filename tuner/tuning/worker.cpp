#include "tuner/tuning/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "tuner/protocol/channel.h"
#include "tuner/protocol/encoding.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

/// How often deadlines and interrupts are looked at.
constexpr int poll_milliseconds = 20;

std::string death_text(int status) {
  if (WIFSIGNALED(status)) return formatted("crashed ({})", strsignal(WTERMSIG(status)));
  constexpr int not_loadable = 127;
  if (WEXITSTATUS(status) == not_loadable) throw EnvironmentError("no usable CUDA Toolkit: NVRTC cannot be loaded");
  return formatted("ended with status {}", WEXITSTATUS(status));
}

/// This process's environment, with another folder for temporary files.
std::vector<std::string> environment_with(const Path& temporary_folder) {
  std::vector<std::string> settings{"TMPDIR=" + temporary_folder.string()};
  // A compile touches much memory once. Huge pages, and a heap that is kept, spare it most of its page faults.
  if (std::getenv("GLIBC_TUNABLES") == nullptr) {
    settings.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x2000000:glibc.malloc.trim_threshold=0x10000000");
  }
  for (char* const* setting = environ; *setting != nullptr; ++setting) {
    if (!std::string_view(*setting).starts_with("TMPDIR=")) settings.emplace_back(*setting);
  }
  return settings;
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

std::vector<Site> sites_of(const WorkerOptions& options) {
  std::vector<Site> sites = options.ranks;
  if (sites.empty()) sites.push_back({.jobs = usable_cores()});
  sites.front().program = options.program;
  if (options.jobs != 0) {
    for (Site& site : sites) site.jobs = options.jobs;
  }
  return sites;
}

void Worker::start() {
  std::vector<std::string> settings = environment_with(folder());
  std::vector<char*> environment(settings.size() + 1);
  std::ranges::transform(settings, environment.begin(), [](std::string& setting) { return setting.data(); });

  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw EnvironmentError("cannot start a worker: {}", system_reason());
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor their_end(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, their_end.number(), worker_socket);
  // A kernel's printf must not reach the results on stdout.
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // In a group of its own a worker does not get the terminal's Ctrl-C, which would look like a crash.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = site_.program;
  const std::array<char*, 2> arguments{name.data(), nullptr};
  pid_t process = 0;
  const int error = posix_spawn(&process, name.c_str(), &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw EnvironmentError("{}: cannot be started: {}", name, std::generic_category().message(error));
  process_ = process;
  if (niceness_ != 0) setpriority(PRIO_PROCESS, process_, niceness_);
}

const Path& Worker::folder() {
  if (!folder_) folder_.emplace();
  return folder_->path();
}

void Worker::kill() const {
  if (process_ != 0) ::kill(-process_, SIGKILL);
}

int Worker::stop() {
  int status = 0;
  if (process_ == 0) return status;
  kill();
  waitpid(std::exchange(process_, 0), &status, 0);
  socket_ = Descriptor();
  folder_.reset();
  return status;
}

void Worker::send(const Request& request, double deadline_seconds) {
  if (process_ == 0) start();
  // If the worker has died, receiving says so.
  send_frame(socket_.number(), encode(request));
  since_request_ = {};
  deadline_seconds_ = deadline_seconds;
}

Worker& Worker::first_ready(const std::vector<Worker*>& workers) {
  std::vector<pollfd> sockets;
  sockets.reserve(workers.size());
  for (const Worker* worker : workers) sockets.push_back({.fd = worker->socket_.number(), .events = POLLIN});
  while (true) {
    check_interrupt();
    if (poll(sockets.data(), sockets.size(), poll_milliseconds) < 0) continue;
    for (std::size_t index = 0; index < workers.size(); ++index) {
      if (sockets[index].revents != 0 || workers[index]->seconds_left() <= 0) return *workers[index];
    }
  }
}

std::variant<Reply, Loss> Worker::receive_reply() {
  first_ready({this});
  pollfd socket{.fd = socket_.number(), .events = POLLIN};
  if (poll(&socket, 1, 0) <= 0) {
    stop();
    check_interrupt();
    return Loss{.timed_out = true, .reason = formatted("took longer than {:.3g} s", deadline_seconds_)};
  }
  const auto bytes = receive_frame(socket_.number());
  if (!bytes) {
    // A scheduler's SIGTERM reaches the workers too, and is no fault of the trial in flight.
    const int status = stop();
    check_interrupt();
    return Loss{.was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL, .reason = death_text(status)};
  }
  Reply reply = decode_reply(*bytes);
  if (const auto* refusal = std::get_if<Refusal>(&reply)) {
    if (refusal->is_input_error) throw InputError("{}", refusal->message);
    if (refusal->is_out_of_memory) throw OutOfMemory("{}", refusal->message);
    throw EnvironmentError("{}", refusal->message);
  }
  return reply;
}

}  // namespace rooftune
