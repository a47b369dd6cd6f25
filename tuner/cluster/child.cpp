#include "tuner/cluster/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

/// It points into `settings`.
std::vector<char*> environment_with(std::vector<std::string>& settings) {
  std::vector<char*> environment(settings.size());
  std::ranges::transform(settings, environment.begin(), [](std::string& setting) { return setting.data(); });
  for (char* const* inherited = environ; *inherited != nullptr; ++inherited) {
    const auto replaces = [&](std::string_view setting) {
      return std::string_view(*inherited).starts_with(setting.substr(0, setting.find('=') + 1));
    };
    if (std::ranges::none_of(settings, replaces)) environment.push_back(*inherited);
  }
  environment.push_back(nullptr);
  return environment;
}

pid_t spawn(std::string program, const Descriptor& socket, const std::vector<char*>& environment) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket.number(), worker_socket);
  // A kernel's printf must not reach the results on stdout.
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // In a group of its own a worker does not get the terminal's Ctrl-C, which would look like a crash.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 2> arguments{program.data(), nullptr};
  pid_t process = 0;
  const int error = posix_spawn(&process, program.c_str(), &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw EnvironmentError("{}: cannot be started: {}", program, std::generic_category().message(error));
  return process;
}

}  // namespace

Child::Child(const Path& program, std::vector<std::string> settings) {
  SocketPair ends = socket_pair();
  socket_ = std::move(ends.ours);
  id_ = spawn(program, ends.theirs, environment_with(settings));
  killer_.emplace([this] { kill(); });
}

Child::~Child() {
  if (killer_) stop();
}

void Child::kill() const { ::kill(-id_, SIGKILL); }

int Child::stop() {
  killer_.reset();
  int status = 0;
  waitpid(id_, &status, 0);
  // Its own children, if this process adopts orphans.
  while (waitpid(-id_, nullptr, 0) > 0) {
  }
  return status;
}

}  // namespace rooftune
