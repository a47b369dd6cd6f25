// A worker process, as its supervisor sees it.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "tuner/cluster/process.h"
#include "tuner/protocol/messages.h"
#include "tuner/support/errors.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {

struct WorkerOptions {
  Path program = installed_program("rooftune-worker");
  unsigned jobs = 0;        ///< how many compile at once at each site; 0 is one a core
  std::vector<Site> ranks;  ///< under MPI, all of them in order, each with its share of its machine's cores
};

/// This process's site first, then those of the other ranks.
std::vector<Site> sites_of(const WorkerOptions& options);

/// The worker died or overran its deadline, and is gone.
struct Loss {
  bool timed_out = false;
  bool was_killed = false;  ///< from outside, as for want of memory
  std::string reason;       ///< "took longer than 5 s", "crashed (Segmentation fault)"
};

class Worker {
 public:
  /// Starts nothing. A worker with `niceness` yields its core to the others.
  explicit Worker(Site site, int niceness = 0) : site_(std::move(site)), niceness_(niceness) {}
  explicit Worker(Path program) : Worker(Site{.program = std::move(program)}) {}

  [[nodiscard]] const Site& site() const { return site_; }

  /// Starts a process if there is none.
  void send(const Request& request, double deadline_seconds);

  [[nodiscard]] bool is_running() const { return process_ != nullptr; }

  /// Whether its latest process has answered a request.
  [[nodiscard]] bool has_replied() const { return has_replied_; }

  /// Waits for the reply, until the deadline. A refusal is thrown as the error that it stands for.
  template <class Answer>
  std::variant<Answer, Loss> receive() {
    std::variant<Reply, Loss> received = receive_reply();
    if (auto* reply = std::get_if<Reply>(&received)) return std::get<Answer>(std::move(*reply));
    return std::get<Loss>(received);
  }

  [[nodiscard]] double busy_seconds() const { return since_request_.seconds(); }

  /// Counted from the request, like the one that it replaces.
  void set_deadline(double seconds) { deadline_seconds_ = seconds; }

  /// For the temporary files of the process and its children, on their machine. It is removed when they are stopped.
  const Path& folder() { return process().folder(); }

  /// Kills the process and its children, without waiting.
  void kill() const;

  /// Kills them, and returns the wait status of the process. Throws if its rank has been lost.
  int stop();

  /// Waits until one of the workers, which all have a request, has replied, died or overrun.
  static Worker& first_ready(const std::vector<Worker*>& workers);

 private:
  Process& process();
  Loss collect_loss(bool timed_out);
  std::variant<Reply, Loss> receive_reply();
  [[nodiscard]] double seconds_left() const { return deadline_seconds_ - waited_seconds_; }

  Site site_;
  int niceness_;
  std::unique_ptr<Process> process_;
  bool has_replied_ = false;
  Stopwatch since_request_;
  double deadline_seconds_ = 0;
  double waited_seconds_ =
      0;  ///< for the reply; only this counts against the deadline, so a suspended job loses nothing
};

/// The answer to a request whose loss is the environment's fault.
template <class Answer>
Answer answer_or_throw(std::variant<Answer, Loss> received, std::string_view activity) {
  if (const Loss* loss = std::get_if<Loss>(&received)) throw EnvironmentError("{} {}", activity, loss->reason);
  return std::get<Answer>(std::move(received));
}

}  // namespace rooftune
