// Trials on a GPU, with the compilers running ahead of it. What the journal has is not measured again, and neither is
// machine code that another configuration already had.
#pragma once

#include <list>

#include "tuner/store/journal.h"
#include "tuner/tuning/evaluator.h"
#include "tuner/tuning/examiner.h"

namespace rooftune {

/// The trial of a build that has not been measured, or that did not compile.
Trial trial_of(const Job& job, const Built& built, const Assignment& configuration, const std::string& fingerprint);

class LiveEvaluator : public Evaluator {
 public:
  /// The arguments must outlive it.
  LiveEvaluator(const Job& job, CacheMode cache, Compilers& compilers, Gpu& gpu, Journal& journal);

  [[nodiscard]] std::size_t capacity() const override { return compilers_->lookahead(); }
  void submit(const Assignment& configuration) override;
  Finished collect() override;
  void abandon() override;
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override;
  Trial try_other_sizes(Trial winner) override;

 private:
  struct Pending {
    Assignment configuration;
    std::string fingerprint;
    std::optional<Compilers::Ticket> ticket;  ///< nothing if the journal has it
  };

  [[nodiscard]] std::string key_for(const std::string& identity) const;
  Finished complete(const Pending& pending);

  const Job* job_;
  CacheMode cache_;
  Compilers* compilers_;
  Gpu* gpu_;
  Journal* journal_;
  Examiner examiner_;
  std::string conditions_;  ///< a digest of all that decides a trial, apart from its own fingerprint
  std::list<Pending> pending_;
  std::map<std::string, Trial> by_code_;
};

}  // namespace rooftune
