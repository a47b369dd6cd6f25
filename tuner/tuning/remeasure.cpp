#include "tuner/tuning/remeasure.h"

#include <algorithm>

#include "tuner/store/store.h"
#include "tuner/tuning/examiner.h"
#include "tuner/tuning/live_evaluator.h"
#include "tuner/tuning/open_gpus.h"
#include "tuner/tuning/reverify.h"
#include "tuner/tuning/staleness.h"

namespace rooftune {
namespace {

/// A winner that can still be run as it was stored.
struct Retrial {
  Remeasurement* record = nullptr;
  Job job;
  Assignment configuration;
  Compilers::Ticket ticket = 0;
  std::optional<Candidate> candidate;
};

std::vector<Remeasurement> winners_on(const Device& device, const std::vector<Entry>& entries) {
  std::vector<Remeasurement> winners;
  for (const Entry& entry : entries) {
    if (origin_of(entry) != Origin::measured || !same_model(entry.profile.device, device)) continue;
    for (const std::optional<Trial>* winner : {&entry.result.winner, &entry.result.default_layout_winner}) {
      if (*winner && (*winner)->timing) winners.push_back({.entry = &entry, .winner = &**winner});
    }
  }
  return winners;
}

/// Throws an InputError if today's spec has nothing to compare with the stored time.
Retrial start_building(Remeasurement& record, Catalog& catalog, Compilers& compilers) {
  Job job = job_of(*record.entry, catalog).value();
  if (job.task().problem.fields != record.entry->result.subject.fields) throw InputError("the problem has changed");
  const std::optional<Point> point = job.space().find(record.winner->configuration);
  if (!point) throw InputError("it is no longer in the space");
  Assignment configuration = job.space().configuration(*point);
  const Compilers::Ticket ticket = compilers.submit(job.build_for(configuration));
  return {.record = &record, .job = std::move(job), .configuration = std::move(configuration), .ticket = ticket};
}

Trial attempt(Retrial& retrial, Compilers& compilers, Gpu& gpu) {
  if (!retrial.candidate) {
    Built built = compilers.take(retrial.ticket);
    Trial trial = trial_of(retrial.job, built, retrial.configuration, "");
    if (!built.executable) {
      trial.is_transient = false;  // There is no second build.
      return trial;
    }
    retrial.candidate = {.trial = std::move(trial), .executable = std::move(*built.executable)};
  }
  // The same data and rounds as gave the stored time.
  return Examiner(retrial.job, retrial.record->entry->result.subject.cache, compilers, gpu)
      .confirm({*retrial.candidate})
      .front();
}

std::optional<Judgement> judge_the_rest(const Retrial& retrial, Compilers& compilers, Gpu& gpu) {
  const Entry& entry = *retrial.record->entry;
  const auto stale_winner = entry.stale_reason.empty() ? std::nullopt : std::optional(retrial.configuration);
  return reverify(retrial.job, entry.result, stale_winner, compilers, gpu);
}

/// Attempts each one, and keeps those that need another attempt.
void attempt_all(std::vector<Retrial>& open, Compilers& compilers, Gpu& gpu) {
  for (Retrial& retrial : open) {
    Remeasurement& record = *retrial.record;
    record.attempts.push_back(attempt(retrial, compilers, gpu));
    record.judgement = judge_attempts(record.winner->timing.value(), record.attempts);
    if (!record.judgement || is_regression(record.judgement->change)) continue;
    if (auto failure = judge_the_rest(retrial, compilers, gpu)) record.judgement = std::move(failure);
  }
  std::erase_if(open, [](const Retrial& retrial) { return retrial.record->judgement.has_value(); });
}

void control_slowdowns(std::vector<Remeasurement>& winners, Gpu& gpu) {
  std::optional<Profile> today;
  for (Remeasurement& record : winners) {
    if (record.judgement.value().change != Change::slower) continue;
    if (!today) today = gpu.calibrate();
    record.judgement = judge_against_control(record.winner->timing.value(), typical_seconds(record.attempts).value(),
                                             record.entry->profile.roofs, today->roofs);
  }
}

}  // namespace

Remeasured remeasure(const std::vector<Entry>& entries, const CardChoice& choice, Catalog& catalog,
                     Compilers& compilers) {
  std::optional<Gpu> gpu = open_gpu(compilers, choice);
  Remeasured remeasured{.device = gpu->device(), .winners = winners_on(gpu->device(), entries)};
  std::vector<Retrial> open;
  for (Remeasurement& record : remeasured.winners) {
    try {
      open.push_back(start_building(record, catalog, compilers));
    } catch (const InputError& error) {
      record.judgement = {Change::inconclusive, formatted("it cannot be run: {}", error.what())};
    }
  }
  attempt_all(open, compilers, *gpu);
  while (!open.empty()) {
    // Where memory lies and how long a launch takes are settled for a process, so only a new one is a new sample.
    attempt_all(open, compilers, gpu.emplace(open_gpu(compilers, choice)));
  }
  control_slowdowns(remeasured.winners, *gpu);
  return remeasured;
}

bool vouches_for(const Remeasured& remeasured, const Entry& entry) {
  if (!entry.result.winner) return false;
  const auto key_of = [](const Subject& subject) { return std::tie(subject.kernel, subject.fields, subject.cache); };
  bool was_run = false;
  for (const Remeasurement& record : remeasured.winners) {
    if (key_of(record.entry->result.subject) != key_of(entry.result.subject)) continue;
    const Change change = record.judgement.value().change;
    if (change != Change::unchanged && change != Change::faster) return false;
    was_run = true;
  }
  return was_run;
}

}  // namespace rooftune
