// Trials from a recording. They finish in the order that they were submitted, and none counts as measured. So a seed
// decides the whole search, whichever worker is faster and whatever the journal has: that only spares the delays.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "tuner/store/journal.h"
#include "tuner/tuning/evaluator.h"
#include "tuner/tuning/pacer.h"

namespace rooftune {

class ReplayEvaluator : public Evaluator {
 public:
  /// The arguments must outlive it. It answers only for the sweep's configurations.
  ReplayEvaluator(const Sweep& sweep, Journal& journal, Pacer& pacer);

  [[nodiscard]] std::size_t capacity() const override;
  [[nodiscard]] std::size_t parallelism() const override;
  [[nodiscard]] std::size_t cards() const override { return pacer_->width(); }
  void submit(const Assignment& configuration) override;
  Finished collect() override;
  void abandon() override;

  /// A finalist that the recorded run did not confirm keeps the time of its trial.
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override;

  Trial try_other_sizes(Trial winner) override { return winner; }

 private:
  Journal* journal_;
  Pacer* pacer_;
  std::map<Assignment, const Trial*> trials_;
  std::map<std::string, const Trial*> confirmed_;
  std::deque<const Trial*> outstanding_;
  std::set<const Trial*> delayed_;  ///< those of them that the pacer still has
};

}  // namespace rooftune
