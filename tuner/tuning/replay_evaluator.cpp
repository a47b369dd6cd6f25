#include "tuner/tuning/replay_evaluator.h"

#include "tuner/store/document.h"
#include "tuner/store/records_json.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

/// How far each further worker may get ahead of a slow trial, at most and in a search that learns.
constexpr std::size_t most_lead = 32;
constexpr std::size_t least_lead = 3;

/// A trial that a recording has changed in any way is a new one.
std::string key_of(const Trial& trial) { return digest({json_line(trial)}); }

}  // namespace

ReplayEvaluator::ReplayEvaluator(const Sweep& sweep, Journal& journal, Pacer& pacer)
    : journal_(&journal), pacer_(&pacer) {
  for (const Trial& trial : sweep.trials) trials_[trial.configuration] = &trial;
  for (const Trial& trial : sweep.finalists) confirmed_[trial.code_digest] = &trial;
}

std::size_t ReplayEvaluator::capacity() const { return 1 + (most_lead * (cards() - 1)); }

std::size_t ReplayEvaluator::parallelism() const { return 1 + (least_lead * (cards() - 1)); }

void ReplayEvaluator::submit(const Assignment& configuration) {
  const Trial& trial = *outstanding_.emplace_back(trials_.at(configuration));
  const std::string key = key_of(trial);
  if (journal_->find(key)) return;
  if (pacer_->has_delays()) {
    delayed_.insert(&trial);
    pacer_->add(trial);
  } else {
    journal_->append(key, trial);
  }
}

Finished ReplayEvaluator::collect() {
  const Trial* oldest = outstanding_.front();
  while (delayed_.contains(oldest)) {
    const Trial& finished = pacer_->next_finished();
    journal_->append(key_of(finished), finished);
    delayed_.erase(&finished);
  }
  outstanding_.pop_front();
  return {.trial = *oldest};
}

void ReplayEvaluator::abandon() {
  pacer_->abandon();
  outstanding_.clear();
  delayed_.clear();
}

std::vector<Trial> ReplayEvaluator::confirm(const std::vector<Trial>& finalists) {
  std::vector<Trial> trials = finalists;
  for (Trial& trial : trials) {
    const auto recorded = confirmed_.find(trial.code_digest);
    if (recorded != confirmed_.end()) trial = as_twin_of(trial, *recorded->second);
  }
  return trials;
}

}  // namespace rooftune
