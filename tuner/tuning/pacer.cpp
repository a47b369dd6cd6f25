#include "tuner/tuning/pacer.h"

#include <algorithm>

namespace rooftune {
namespace {

constexpr double longest_delay_seconds = 24 * 3600;
constexpr double wait_slack_seconds = 60;

double recorded_seconds(const Trial& trial) {
  return trial.compile_seconds + (trial.timing ? trial.timing->seconds : 0);
}

}  // namespace

Pacer::Pacer(const WorkerOptions& options, double pace) : pace_(pace) {
  const std::vector<Site> sites = sites_of(options);
  for (const Site& site : sites) {
    if (site.rank != 0 || sites.size() == 1) workers_.emplace_back(site);
  }
}

void Pacer::add(const Trial& trial) {
  queue_.push_back(&trial);
  dispatch();
}

void Pacer::dispatch() {
  for (Worker& worker : workers_) {
    if (queue_.empty()) return;
    if (!running_.emplace(&worker, queue_.front()).second) continue;
    const double seconds = std::clamp(pace_ * recorded_seconds(*queue_.front()), 0.0, longest_delay_seconds);
    queue_.pop_front();
    worker.send(Wait{seconds}, seconds + wait_slack_seconds);
  }
}

const Trial& Pacer::next_finished() {
  while (true) {
    dispatch();
    std::vector<Worker*> busy;
    busy.reserve(running_.size());
    for (const auto& [worker, trial] : running_) busy.push_back(worker);
    Worker& worker = Worker::first_ready(busy);
    const Trial* trial = running_.extract(&worker).mapped();
    std::variant<Done, Loss> received = worker.receive<Done>();
    if (const Loss* loss = std::get_if<Loss>(&received); loss != nullptr && loss->was_killed) {
      queue_.push_front(trial);
      continue;
    }
    answer_or_throw(std::move(received), "replaying a trial: the worker");
    dispatch();
    return *trial;
  }
}

void Pacer::abandon() {
  queue_.clear();
  for (const auto& [worker, trial] : running_) worker->stop();
  running_.clear();
}

}  // namespace rooftune
