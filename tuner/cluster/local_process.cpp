#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "tuner/cluster/process.h"
#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/support/cleanup.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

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

pid_t spawn(std::string program, const Descriptor& socket, const Path& temporary_folder) {
  std::vector<std::string> settings = environment_with(temporary_folder);
  std::vector<char*> environment(settings.size() + 1);
  std::ranges::transform(settings, environment.begin(), [](std::string& setting) { return setting.data(); });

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

class LocalProcess final : public Process {
 public:
  LocalProcess(const Path& program, int niceness) {
    SocketPair ends = socket_pair();
    socket_ = std::move(ends.ours);
    process_ = spawn(program, ends.theirs, folder_.path());
    killer_.emplace([this] { kill(); });
    if (niceness != 0) setpriority(PRIO_PROCESS, process_, niceness);
  }

  ~LocalProcess() override {
    if (killer_) stop();
  }

  [[nodiscard]] int socket() const override { return socket_.number(); }
  [[nodiscard]] const Path& folder() const override { return folder_.path(); }
  void kill() const override { ::kill(-process_, SIGKILL); }

  int stop() override {
    killer_.reset();
    int status = 0;
    waitpid(process_, &status, 0);
    // Its compilers, if this process adopts orphans.
    while (waitpid(-process_, nullptr, 0) > 0) {
    }
    return status;
  }

 private:
  TemporaryFolder folder_;
  Descriptor socket_;
  pid_t process_ = 0;
  std::optional<Cleanup> killer_;
};

}  // namespace

std::unique_ptr<Process> start_here(const Path& program, int niceness) {
  return std::make_unique<LocalProcess>(program, niceness);
}

}  // namespace rooftune
