#include "tuner/tuning/crew.h"

#include <algorithm>
#include <utility>

#include "tuner/support/log.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// The first card has taken the same data, so a failure is this card's own.
bool takes_the_data(Examiner& examiner, const Gpu& gpu) {
  try {
    examiner.load(sweep_seed);
    return true;
  } catch (const Interrupted&) {
    throw;
  } catch (const Error& error) {
    log_warning(formatted("{} is left out of this problem: {}", gpu.label(), error.what()));
    return false;
  }
}

}  // namespace

Crew::Crew(const Job& job, CacheMode cache, Compilers& compilers, std::span<Gpu> gpus)
    : job_(&job), compilers_(&compilers) {
  for (int card = 0; Gpu& gpu : gpus)
    members_.push_back({.card = card++, .gpu = &gpu, .examiner = Examiner(job, cache, compilers, gpu)});
}

std::size_t Crew::busy() const { return std::ranges::count(members_, true, &Member::is_busy); }

Crew::Member* Crew::idle_member() {
  while (true) {
    const auto idle = std::ranges::find(members_, false, &Member::is_busy);
    if (idle == members_.end()) return nullptr;
    if (idle == members_.begin() || takes_the_data(idle->examiner, *idle->gpu)) return &*idle;
    members_.erase(idle);
  }
}

std::optional<Trial> Crew::start(Candidate candidate) {
  if (std::optional<Trial> refused = refusal(candidate, job_->task().device)) return refused;
  Member* member = idle_member();
  if (member == nullptr) {
    for_first_.push_back(std::move(candidate));
    return std::nullopt;
  }
  if (member != &members_.front()) member->candidate = candidate;
  member->examiner.start(std::move(candidate));
  member->is_busy = true;
  return std::nullopt;
}

std::optional<Trial> Crew::finish(Member& member) {
  member.is_busy = false;
  Trial trial = member.examiner.finish();
  if (trial.timing) trial.card = member.card;
  if (member.card == 0 || !trial.is_transient) return trial;
  for_first_.push_back(std::move(member.candidate));
  return std::nullopt;
}

std::optional<Trial> Crew::advance() {
  std::vector<Worker*> working;
  for (const Member& member : members_) {
    if (member.is_busy) working.push_back(&member.gpu->worker());
  }
  const Worker* ready = compilers_->advance(working);
  if (ready == nullptr) return std::nullopt;
  std::optional<Trial> trial =
      finish(*std::ranges::find(members_, ready, [](const Member& member) { return &member.gpu->worker(); }));
  if (!for_first_.empty() && !members_.front().is_busy) {
    start(std::move(for_first_.front()));
    for_first_.pop_front();
  }
  return trial;
}

void Crew::note(const Trial& trial) {
  for (Member& member : members_) member.examiner.note(trial);
}

void Crew::abandon() {
  for_first_.clear();
  for (Member& member : members_) {
    if (std::exchange(member.is_busy, false)) member.examiner.finish();
  }
}

}  // namespace rooftune
