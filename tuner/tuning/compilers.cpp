#include "tuner/tuning/compilers.h"

#include <sched.h>

#include <algorithm>

namespace rooftune {
namespace {

constexpr double compile_deadline_seconds = 300;
constexpr int compiler_niceness = 19;

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Compilers::Compilers(WorkerOptions options) : options_(std::move(options)) {
  if (options_.jobs == 0) options_.jobs = usable_cores();
  for (unsigned job = 0; job < options_.jobs; ++job) workers_.emplace_back(options_.program, compiler_niceness);
}

const CompilerInfo& Compilers::info() {
  if (info_.version.empty()) {
    Worker worker(options_.program);
    worker.send(DescribeCompiler{}, compile_deadline_seconds);
    info_ = answer_or_throw(worker.receive<CompilerInfo>(), "loading NVRTC");
  }
  return info_;
}

Compilers::Ticket Compilers::submit(Build build, bool has_siblings) {
  // Macros come before the includes, so each new value would make a precompiled header of its own.
  if (has_siblings && build.plan.macros.empty()) {
    if (!precompiled_) precompiled_.emplace();
    build.precompiled_folder = precompiled_->path();
  }
  waiting_.emplace(has_siblings ? waiting_.end() : waiting_.begin(), next_ticket_, std::move(build));
  dispatch();
  return next_ticket_++;
}

void Compilers::dispatch() {
  for (Worker& worker : workers_) {
    if (waiting_.empty()) return;
    if (running_.contains(&worker)) continue;
    worker.send(std::move(waiting_.front().second), compile_deadline_seconds);
    running_[&worker] = waiting_.front().first;
    waiting_.pop_front();
  }
}

bool Compilers::advance(Worker* other) {
  std::vector<Worker*> busy;
  if (other != nullptr) busy.push_back(other);
  for (const auto& [worker, ticket] : running_) busy.push_back(worker);
  Worker& ready = Worker::first_ready(busy);
  if (&ready == other) return true;

  const Ticket ticket = running_.extract(&ready).mapped();
  auto received = ready.receive<Built>();
  if (const Loss* loss = std::get_if<Loss>(&received))
    received = Built{.error = "the compiler " + loss->reason, .is_transient = loss->was_killed};
  if (ticket >= first_wanted_) finished_[ticket] = std::get<Built>(std::move(received));
  dispatch();
  return false;
}

Built Compilers::take(Ticket ticket) {
  while (!is_finished(ticket)) advance();
  return std::move(finished_.extract(ticket).mapped());
}

void Compilers::abandon() {
  // Those that are running go on, so that their workers keep their precompiled headers.
  first_wanted_ = next_ticket_;
  waiting_.clear();
  finished_.clear();
}

}  // namespace rooftune
