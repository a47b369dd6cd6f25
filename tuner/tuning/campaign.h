#pragma once

#include <deque>

#include "tuner/store/recording.h"
#include "tuner/store/winners.h"
#include "tuner/support/stopwatch.h"
#include "tuner/tuning/priors.h"
#include "tuner/tuning/tune.h"

namespace rooftune {

/// The one of a kernel's results that is for the subject's problem and cache mode.
std::optional<Result> result_among(const std::vector<Result>& results, const Subject& subject);

/// What the shelf has for the subject's kernel, problem and cache mode.
std::optional<Result> stored_result(const Shelf& shelf, const Subject& subject);

/// Tunes problems one after another, sharing the budget between them, and stores each result on a shelf.
class Campaign {
 public:
  /// `options` and `priors`, which are its files of that name from `read_priors`, must outlive it.
  Campaign(Shelf shelf, const TuneOptions& options, std::size_t problems, std::span<const Recording> priors = {});

  /// `own` is the spec's, and is not shared.
  void tune(const Subject& subject, const Space& space, Evaluator& evaluator, const Budget& own = {});

  /// Counts a problem as done, with no winner and nothing stored.
  void pass_over(const Subject& subject, const std::string& reason);

  /// The trials of the latest problem that the counting pass is for. They last as long as the campaign.
  std::vector<Trial*> trials_to_count();

  /// Once it has run on a problem, by the order of their tuning.
  void store_counts(std::size_t problem);

  /// Writes the recording, if one was asked for.
  std::vector<Entry> finish();

 private:
  /// `before` is what was stored when its search began.
  void store(const Tuned& tuned, const Space& space, const std::optional<Result>& before);
  void add_entry(Result result);
  Winners& winners_of(const Subject& subject);

  Shelf shelf_;
  const TuneOptions* options_;
  CommandOptions command_options_;
  std::size_t problems_;
  std::span<const Recording> priors_;
  Stopwatch stopwatch_;
  std::map<std::string, Winners> winners_;  ///< by kernel
  Recording recording_;
  std::deque<Entry> entries_;
};

}  // namespace rooftune
