#include "tuner/tuning/compilers.h"

#include <algorithm>

namespace rooftune {
namespace {

constexpr int compiler_niceness = 19;

/// How much machine code may wait in memory for its problem's turn.
constexpr std::size_t most_bytes_ahead = std::size_t{256} << 20;

/// A cancelled build is left this long to finish, since a worker that is killed loses its precompiled header.
constexpr double grace_seconds = 4;

std::size_t bytes_of(const Built& built) {
  constexpr std::size_t plan_bytes = 8192;
  return built.executable ? plan_bytes + built.executable->cubin.bytes.size() : built.log.size();
}

double deadline_seconds(const QueuedBuild& build) {
  const bool is_on_its_own = build.terms.urgency == Urgency::now;
  return std::max(build.terms.patience_seconds,
                  is_on_its_own ? longest_compile_seconds : build.siblings->costs.deadline_seconds());
}

void send(Worker& worker, const std::vector<QueuedBuild>& builds) {
  const QueuedBuild& first = builds.front();
  Batch batch{.common = first.siblings->common};
  if (first.terms.urgency != Urgency::now) batch.common.precompiled_folder = worker.folder() / "precompiled";
  if (builds.size() == 1) {
    batch.common.plan = first.plan;
    worker.send(std::move(batch.common), deadline_seconds(first));
    return;
  }
  for (const QueuedBuild& build : builds) batch.plans.push_back(build.plan);
  worker.send(std::move(batch), deadline_seconds(first));
}

/// Nothing if the builds deserve another try: the worker was lost with several, of which any may be to blame, or it was
/// killed from outside, perhaps while it was still idle.
std::optional<BuiltBatch> receive(Worker& worker, const std::vector<QueuedBuild>& builds) {
  if (builds.size() > 1) {
    auto received = worker.receive<BuiltBatch>();
    if (std::holds_alternative<Loss>(received)) return std::nullopt;
    return std::get<BuiltBatch>(std::move(received));
  }
  auto received = worker.receive<Built>();
  if (const Loss* loss = std::get_if<Loss>(&received)) {
    // This ends, since each further try uses up a process that has replied.
    if (loss->was_killed && (worker.has_replied() || !builds.front().goes_alone)) return std::nullopt;
    received = Built{
        .error = "the compiler " + loss->reason, .is_transient = loss->was_killed, .was_given_up = loss->timed_out};
  }
  BuiltBatch batch;
  batch.members.push_back(std::get<Built>(std::move(received)));
  return batch;
}

/// Results are stored under one compiler's name, so every site must have that one.
CompilerInfo common_compiler(const std::vector<Site>& sites, CompilerKind kind) {
  std::list<Worker> workers(sites.begin(), sites.end());
  for (Worker& worker : workers) worker.send(DescribeCompiler{kind}, longest_compile_seconds);
  std::optional<CompilerInfo> first;
  for (Worker& worker : workers) {
    const CompilerInfo info = answer_or_throw(worker.receive<CompilerInfo>(), "loading the compiler");
    if (!first) first = info;
    if (info.version == first->version && info.library == first->library) continue;
    throw EnvironmentError("the ranks must have one CUDA Toolkit, but there are {} [{}] and {} [{}]{}", first->version,
                           first->library, info.version, info.library, whereabouts(worker.site()));
  }
  return first.value();
}

}  // namespace

Compilers::Compilers(WorkerOptions options) : options_(std::move(options)), sites_(sites_of(options_)) {
  for (const Site& site : sites_) {
    for (unsigned job = 0; job < site.jobs; ++job) workers_.emplace_back(site, compiler_niceness);
  }
  options_.jobs = workers_.size();
  workers_.emplace_back(sites_.front(), compiler_niceness);
}

Compilers::~Compilers() {
  // They are waited for one by one, but end side by side.
  for (const Worker& worker : workers_) worker.kill();
}

const CompilerInfo& Compilers::info(CompilerKind kind) {
  if (!info_.contains(kind)) info_[kind] = common_compiler(sites_, kind);
  return info_[kind];
}

std::size_t Compilers::lookahead() const { return options_.jobs * (2 + (2 * batch_size_)); }

Compilers::Ticket Compilers::submit(Build build, BuildTerms terms) {
  wanted_.insert(next_ticket_);
  queue_.add(next_ticket_, std::move(build), terms);
  return next_ticket_++;
}

void Compilers::hasten(Ticket ticket) {
  if (QueuedBuild* build = queue_.find(ticket)) build->terms.urgency = Urgency::soon;
}

Worker* Compilers::worker_for(Urgency urgency) {
  // There is a worker to spare, so that what the GPU waits for, mostly from the cache, need not wait for a search.
  const auto is_rival = [&](const auto& entry) { return entry.second.front().terms.urgency <= urgency; };
  const auto idle = std::ranges::find_if(workers_, [&](Worker& worker) { return !running_.contains(&worker); });
  if (idle != workers_.end() && std::ranges::count_if(running_, is_rival) < options_.jobs) return &*idle;

  const auto is_wanted = [&](const QueuedBuild& build) { return wanted_.contains(build.ticket); };
  for (Worker& worker : workers_) {
    if (!running_.contains(&worker) || std::ranges::any_of(running_.at(&worker), is_wanted)) continue;
    if (urgency != Urgency::now && worker.busy_seconds() < grace_seconds) continue;
    worker.stop();
    running_.erase(&worker);
    return &worker;
  }
  return nullptr;
}

void Compilers::dispatch() {
  while (queue_.size() > 0) {
    std::set<std::string> compiling;
    for (const auto& [worker, builds] : running_) {
      for (const QueuedBuild& build : builds) compiling.insert(build.program);
    }
    const QueuedBuild* next = queue_.next(compiling);
    Worker* worker = next == nullptr ? nullptr : worker_for(next->terms.urgency);
    if (worker == nullptr) return;
    if (next->terms.urgency != Urgency::now) batch_size_ = next->siblings->costs.batch_size();
    send(*worker, running_[worker] = queue_.take(compiling, options_.jobs));
  }
}

void Compilers::finish(Worker& worker) {
  std::vector<QueuedBuild> builds = std::move(running_.extract(&worker).mapped());
  std::optional<BuiltBatch> batch = receive(worker, builds);
  if (batch && builds.front().terms.urgency != Urgency::now) builds.front().siblings->costs.note(*batch);
  for (std::size_t index = 0; index < builds.size(); ++index) {
    if (!wanted_.contains(builds[index].ticket)) continue;
    if (batch) {
      finished_bytes_ += bytes_of(batch->members[index]);
      finished_[builds[index].ticket] = std::move(batch->members[index]);
    } else {
      queue_.retry(std::move(builds[index]));
    }
  }
  for (const auto& [other, its_builds] : running_) other->set_deadline(deadline_seconds(its_builds.front()));
}

bool Compilers::has_room_ahead() const { return queue_.size() < lookahead() && finished_bytes_ < most_bytes_ahead; }

Worker* Compilers::advance(const std::vector<Worker*>& others) {
  while (work_ahead_ && has_room_ahead() && work_ahead_()) {
  }
  dispatch();
  std::vector<Worker*> busy = others;
  for (const auto& [worker, builds] : running_) busy.push_back(worker);
  Worker& ready = Worker::first_ready(busy);
  if (!running_.contains(&ready)) return &ready;
  finish(ready);
  dispatch();
  return nullptr;
}

Built Compilers::take(Ticket ticket) {
  while (!is_finished(ticket)) advance();
  Built built = std::move(finished_.extract(ticket).mapped());
  finished_bytes_ -= bytes_of(built);
  wanted_.erase(ticket);
  return built;
}

void Compilers::cancel(Ticket ticket) {
  if (is_finished(ticket)) take(ticket);
  queue_.remove(ticket);
  wanted_.erase(ticket);
}

}  // namespace rooftune
