#pragma once

#include <map>

#include "tuner/tuning/evaluator.h"

namespace rooftune {

/// Answers from a recorded sweep, which must outlive it, for the configurations that it has.
class ReplayEvaluator : public Evaluator {
 public:
  explicit ReplayEvaluator(const Sweep& sweep) {
    for (const Trial& trial : sweep.trials) trials_[trial.configuration] = &trial;
    for (const Trial& trial : sweep.finalists) confirmed_[trial.code_digest] = &trial;
  }

  [[nodiscard]] std::size_t capacity() const override { return 1; }
  void submit(const Assignment& configuration) override { outstanding_ = trials_.at(configuration); }
  Finished collect() override { return {.trial = *outstanding_}; }
  void abandon() override {}

  /// A finalist that the recorded run did not confirm keeps the time of its trial.
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override {
    std::vector<Trial> trials = finalists;
    for (Trial& trial : trials) {
      const auto recorded = confirmed_.find(trial.code_digest);
      if (recorded != confirmed_.end()) trial = as_twin_of(trial, *recorded->second);
    }
    return trials;
  }

  Trial try_other_sizes(Trial winner) override { return winner; }

 private:
  std::map<Assignment, const Trial*> trials_;
  std::map<std::string, const Trial*> confirmed_;
  const Trial* outstanding_ = nullptr;
};

}  // namespace rooftune
