// Trials on GPUs, with the compilers running ahead of them. What the journal has is not measured again, and neither is
// machine code that another configuration already had.
#pragma once

#include <deque>
#include <list>

#include "tuner/tuning/crew.h"
#include "tuner/tuning/evaluator.h"
#include "tuner/tuning/orders.h"

namespace rooftune {

/// The trial of a build that has not been measured, or that did not compile.
Trial trial_of(const Job& job, const Built& built, const Assignment& configuration, const std::string& fingerprint);

class LiveEvaluator : public Evaluator {
 public:
  /// The arguments must outlive it. The GPUs are of one model, and the first holds the finals.
  LiveEvaluator(Orders& orders, Compilers& compilers, std::span<Gpu> gpus);

  /// `step` is put off until the first configurations are compiling, and comes before anything is measured or stored.
  void begin_with(std::function<void()> step) { first_step_ = std::move(step); }

  [[nodiscard]] std::size_t capacity() const override { return compilers_->lookahead() + cards() - 1; }
  [[nodiscard]] std::size_t parallelism() const override { return compilers_->options().jobs + cards(); }
  [[nodiscard]] std::size_t cards() const override { return crew_.size(); }
  Briefs take_recalled() override { return history_->take_recalled(); }
  void submit(const Assignment& configuration) override;
  Finished collect() override;
  void abandon() override;
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override;
  Trial try_other_sizes(Trial winner) override;

 private:
  /// Starts on the outstanding configurations that are ready, as far as there are idle cards.
  void start_ready();
  void start(const Order& order);

  /// Journals a trial that was measured, and readies it and its twins for `collect`.
  void settle(Trial trial, bool was_measured);

  Orders* orders_;
  const Job* job_;
  History* history_;
  Compilers* compilers_;
  std::span<Gpu> gpus_;
  Crew crew_;
  std::function<void()> first_step_;
  std::list<Order> pending_;
  std::map<std::string, std::vector<Trial>> being_measured_;  ///< by machine code, with the twins that wait for it
  std::deque<Finished> finished_;
  bool has_settled_one_ = false;
};

}  // namespace rooftune
