// A command that a test signals while it runs.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <functional>
#include <iterator>
#include <thread>

#include "tuner/cli/tests/project.h"
#include "tuner/support/stopwatch.h"

namespace rooftune::testing {

/// False if the condition is still not met after far longer than any test needs.
inline bool eventually(const std::function<bool()>& condition) {
  constexpr double patience_seconds = 60;
  for (const Stopwatch stopwatch; stopwatch.seconds() < patience_seconds;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

struct LiveProcess {
  pid_t id = 0;
  std::string name;
  double cpu_seconds = 0;
  std::int64_t resident_bytes = 0;
};

/// Those of a session, apart from zombies.
inline std::vector<LiveProcess> processes_in(pid_t session) {
  std::vector<LiveProcess> processes;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto id = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (id == 0 || getsid(id) != session) continue;
    std::string line;
    if (!std::getline(std::ifstream(entry.path() / "stat"), line)) continue;
    const std::size_t name_start = line.find('(') + 1;
    const std::size_t name_end = line.rfind(')');
    std::istringstream rest(line.substr(name_end + 1));
    const std::vector<std::string> fields{std::istream_iterator<std::string>(rest), {}};
    // Numbered as in proc(5).
    const auto field = [&](std::size_t number) { return std::stoll(fields.at(number - 3)); };
    if (fields.at(0) == "Z" || fields.at(0) == "X") continue;
    processes.push_back({.id = id,
                         .name = line.substr(name_start, name_end - name_start),
                         .cpu_seconds = static_cast<double>(field(14)) / static_cast<double>(sysconf(_SC_CLK_TCK)),
                         .resident_bytes = field(24) * getpagesize()});
  }
  return processes;
}

/// It is killed if the test is, since it could otherwise keep a GPU busy.
inline pid_t start_session(const std::string& shell_line) {
  const pid_t id = fork();
  if (id < 0) throw EnvironmentError("cannot start a shell: {}", system_reason());
  if (id > 0) return id;
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGHUP, SIG_DFL);  // The test may run under nohup.
  execl("/bin/sh", "sh", "-c", shell_line.c_str(), nullptr);
  std::_Exit(EXIT_FAILURE);
}

/// A shell command in a session of its own, by which all its descendants are known. None of them outlives this.
class Background {
 public:
  /// `command` is a simple one, and may have redirections. Its temporary files go to `tmp` in the folder.
  Background(const Path& folder, const std::string& command) : temporary_(folder / "tmp") {
    std::filesystem::create_directories(temporary_);
    const std::string line = formatted(
        "cd {} && export TMPDIR={} XDG_CACHE_HOME={} && exec >{} 2>{} && exec {}", shell_word(folder.string()),
        shell_word(temporary_.string()), shell_word(shared_folder().string()),
        shell_word((streams_.path() / "output").string()), shell_word((streams_.path() / "log").string()), command);
    id_ = start_session(line);
  }

  ~Background() {
    kill(id_, SIGKILL);
    signal_all(SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::vector<LiveProcess> processes() const { return processes_in(id_); }

  [[nodiscard]] bool has_process(const std::function<bool(const LiveProcess&)>& matches) const {
    return std::ranges::any_of(processes(), matches);
  }

  /// What it has written to stderr so far.
  [[nodiscard]] std::string log() const { return stream("log"); }

  void signal(int number) {
    since_signal_ = {};
    kill(id_, number);
  }

  void signal_all(int number) const {
    for (const LiveProcess& process : processes()) kill(process.id, number);
  }

  /// Waits for the command itself, whose id stays taken. The exit code after a fatal signal is minus its number.
  Ending finish() const {  // NOLINT(modernize-use-nodiscard)
    siginfo_t end{};
    EXPECT_TRUE(
        eventually([&] { return waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0; }));
    return {.exit_code = end.si_code == CLD_EXITED ? end.si_status : -end.si_status,
            .output = stream("output"),
            .log = log()};
  }

  /// Expects all that an interrupted command promises, at the moment that it exits.
  Ending expect_clean_stop() const {  // NOLINT(modernize-use-nodiscard)
    Ending ending = finish();
    EXPECT_LT(since_signal_.seconds(), 2);
    EXPECT_EQ(ending.exit_code, 130) << ending.log;
    for (const LiveProcess& process : processes()) ADD_FAILURE() << process.name << " still runs";
    EXPECT_TRUE(std::filesystem::is_empty(temporary_));
    return ending;
  }

  /// Kills only the command itself, and expects its descendants to follow.
  void kill_and_expect_no_survivor() {
    signal(SIGKILL);
    finish();
    EXPECT_TRUE(eventually([&] { return processes().empty(); }));
    EXPECT_LT(since_signal_.seconds(), 10);
  }

 private:
  [[nodiscard]] std::string stream(const char* name) const {
    return std::filesystem::exists(streams_.path() / name) ? read_file(streams_.path() / name) : "";
  }

  Path temporary_;
  TemporaryFolder streams_;
  pid_t id_ = 0;
  Stopwatch since_signal_;
};

/// Adds commands in the background to a Project or a GpuProject.
template <class Base>
class WithBackground : public Base {
 protected:
  /// `rooftune <arguments>`, for a shell with any path.
  [[nodiscard]] std::string command_line(const std::string& arguments) {
    if (program_.empty()) program_ = this->shell("printf %s \"$(command -v rooftune)\"").output;
    return shell_word(program_) + " " + arguments;
  }

  [[nodiscard]] Background start(const std::string& arguments) { return {this->path(""), command_line(arguments)}; }

  [[nodiscard]] bool has_temporary_files() const { return !std::filesystem::is_empty(this->path("tmp")); }

 private:
  std::string program_;
};

}  // namespace rooftune::testing
