// The pool of compile workers. They are processes because NVRTC parses headers under one lock a process.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "tuner/tuning/worker.h"

namespace rooftune {

/// Which program the workers are, and how many compile at once; 0 is one a core.
struct WorkerOptions {
  Path program = installed_program("rooftune-worker");
  unsigned jobs = 0;
};

class Compilers {
 public:
  using Ticket = std::uint64_t;

  explicit Compilers(WorkerOptions options);

  [[nodiscard]] const WorkerOptions& options() const { return options_; }
  const CompilerInfo& info();
  const std::string& version() { return info().version; }

  /// How many builds to keep submitted, so that a slow one never leaves a core idle.
  [[nodiscard]] std::size_t lookahead() const { return std::size_t{4} * options_.jobs; }

  /// `has_siblings`: it is one of many with the same sources, which start in order. Any other goes ahead of them.
  Ticket submit(Build build, bool has_siblings = false);

  [[nodiscard]] bool is_finished(Ticket ticket) const { return finished_.contains(ticket); }

  /// Waits for the build. A compiler that crashes or hangs gives an error like any other.
  Built take(Ticket ticket);

  /// Forgets every build, finished or not.
  void abandon();

  /// Waits for one build to finish, and starts the next. Returns true instead if `other` is ready first.
  bool advance(Worker* other = nullptr);

 private:
  void dispatch();

  WorkerOptions options_;
  CompilerInfo info_;
  std::optional<TemporaryFolder> precompiled_;  // outlives the workers
  std::list<Worker> workers_;
  std::map<Worker*, Ticket> running_;
  std::deque<std::pair<Ticket, Build>> waiting_;
  std::map<Ticket, Built> finished_;
  Ticket next_ticket_ = 0;
  Ticket first_wanted_ = 0;
};

}  // namespace rooftune
