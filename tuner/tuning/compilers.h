// The pool of compile workers. They are processes because NVRTC parses headers under one lock a process.
#pragma once

#include <functional>
#include <list>
#include <map>

#include "tuner/tuning/build_queue.h"
#include "tuner/tuning/worker.h"

namespace rooftune {

class Compilers {
 public:
  using Ticket = std::uint64_t;

  explicit Compilers(WorkerOptions options);
  ~Compilers();
  Compilers(const Compilers&) = delete;
  Compilers& operator=(const Compilers&) = delete;

  /// Its `jobs` are those of all the sites together.
  [[nodiscard]] const WorkerOptions& options() const { return options_; }
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }
  const CompilerInfo& info(CompilerKind kind = CompilerKind::nvrtc);
  const std::string& version(CompilerKind kind = CompilerKind::nvrtc) { return info(kind).version; }

  /// How many builds to keep submitted, so that batches are full and a slow one never leaves a core idle.
  [[nodiscard]] std::size_t lookahead() const;

  /// Builds of one urgency start in order. Only those that are not wanted `now` share programs and precompiled
  /// headers, and are given up if they take far longer than their siblings.
  Ticket submit(Build build, BuildTerms terms = {});

  /// Starts what there are workers for. Waiting does that too, by when a build's siblings have come to share its
  /// program.
  void dispatch();

  /// Makes a build for `later` one for `soon`.
  void hasten(Ticket ticket);

  /// `work_ahead` is called when there is room for a build for `later`. It submits one, or returns false if none is
  /// left.
  void set_work_ahead(std::function<bool()> work_ahead) { work_ahead_ = std::move(work_ahead); }

  [[nodiscard]] bool is_finished(Ticket ticket) const { return finished_.contains(ticket); }

  /// Waits for the build. A compiler that crashes or hangs gives an error like any other.
  Built take(Ticket ticket);

  /// Forgets a build, finished or not.
  void cancel(Ticket ticket);

  /// Waits for one worker to finish, starts the next builds and returns null, unless one of the `others` is ready
  /// first. Then it returns that.
  Worker* advance(const std::vector<Worker*>& others = {});

 private:
  Worker* worker_for(Urgency urgency);
  void finish(Worker& worker);
  [[nodiscard]] bool has_room_ahead() const;

  WorkerOptions options_;
  std::vector<Site> sites_;
  std::map<CompilerKind, CompilerInfo> info_;
  std::list<Worker> workers_;
  BuildQueue queue_;
  std::map<Worker*, std::vector<QueuedBuild>> running_;
  std::set<Ticket> wanted_;
  std::map<Ticket, Built> finished_;
  std::size_t finished_bytes_ = 0;
  std::size_t batch_size_ = 1;  ///< what the latest search's builds allow
  std::function<bool()> work_ahead_;
  Ticket next_ticket_ = 0;
};

}  // namespace rooftune
