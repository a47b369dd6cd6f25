#include "tuner/tuning/search.h"

#include <algorithm>
#include <cmath>

#include "tuner/search/backlog.h"
#include "tuner/search/plateau.h"
#include "tuner/support/hash.h"
#include "tuner/support/hash_index.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {
namespace {

constexpr std::uint64_t largest_small_space = 1500;
constexpr std::uint64_t small_space_steps = 100'000;
constexpr double good_enough_efficiency = 0.95;
constexpr std::size_t finished_per_outstanding = 4;
constexpr double fewest_launches = 2;  ///< for a trial: one to verify it, and one to time it

bool stops_by_itself(const SearchOptions& options) {
  return options.strategy == StrategyKind::guided && !options.max_trials && !options.budget_seconds;
}

/// A roof from assumed work, or with a time below its floor, says nothing about how much faster a trial could be.
bool is_near_roof(const Contest& contest, double seconds) {
  if (contest.subject->work_is_assumed) return false;
  const Bound& bound = contest.bound;
  return verdict(bound, seconds) == Verdict::at_limit && efficiency(bound, seconds) >= good_enough_efficiency;
}

std::optional<std::uint64_t> trials_within(const Budget& budget, const Subject& subject, const Space& space) {
  if (!budget.share_of_space) return budget.trials;
  const double size = subject.valid_configurations ? static_cast<double>(*subject.valid_configurations) : space.total();
  const auto share = static_cast<std::uint64_t>(std::clamp(std::ceil(*budget.share_of_space * size), 1.0, 1e15));
  return std::min(share, budget.trials.value_or(share));
}

class Search {
 public:
  Search(const Space& space, const Contest& contest, const SearchOptions& options, const Knowledge& known,
         Evaluator& evaluator, const TrialListener& listener)
      : space_(&space),
        contest_(&contest),
        options_(options),
        known_(&known),
        strategy_(make_strategy(options.strategy, space, options.seed, known.priors)),
        evaluator_(&evaluator),
        listener_(&listener),
        backlog_(space.knobs()),
        recalled_(evaluator.take_recalled()) {
    for (const Brief& trial : recalled_) recalled_points_.add(hash_of(trial.point));
    trials_.reserve(recalled_.size() + 1);
  }

  Searched run() {
    choose(space_->baseline());
    if (is_guided()) resume();
    std::optional<Stop> stop;
    while (!(stop = reason_to_stop())) {
      fill_window();
      if (outstanding() > 0) collect();
    }
    evaluator_->abandon();
    std::erase_if(trials_, [](const Brief& trial) { return !trial.whole; });
    return {.trials = std::move(trials_), .stop = *stop};
  }

 private:
  [[nodiscard]] bool is_guided() const { return options_.strategy == StrategyKind::guided; }
  [[nodiscard]] std::size_t outstanding() const { return chosen_.size() - finished_; }

  /// The default goes to the evaluator even if it was recalled, since that starts with it.
  void choose(const Point& point) {
    const std::uint64_t hash = hash_of(point);
    const auto [place, is_new] = chosen_.add(hash);
    if (!is_new) return;
    trials_.emplace_back();
    if (const std::optional<std::size_t> known = recalled_points_.find(hash); known && place > 0) {
      listener_->recalled(recalled_[*known]);
      note(std::move(recalled_[*known]), place);
    } else if (backlog_.depth() > 0) {
      backlog_.add(point);
    } else {
      evaluator_->submit(space_->configuration(point));
    }
  }

  /// Guided choices depend on the order in which trials finish, so they cannot be made again. Earlier ones stand.
  void resume() {
    if (!recalled_.empty()) collect();
    for (const Brief& trial : recalled_) {
      if (chosen_.size() == options_.max_trials) return;
      choose(trial.point);
    }
    // They may have come from another strategy or a narrower space, so their lack of gains proves nothing.
    plateau_ = {};
    plateau_.note(best_seconds_);
    is_repeat_ = repeats_finished_search();
  }

  [[nodiscard]] bool repeats_finished_search() const {
    const std::optional<Result>& stored = known_->stored;
    if (!stored || stored->stop != Stop::no_improvement) return false;
    if (stored->subject.spec_digest != contest_->subject->spec_digest) return false;
    const std::optional<Trial>& witness = stored->winner ? stored->winner : stored->baseline;
    if (!witness) return false;
    const Brief* trial = find_brief(trials_, *space_, witness->configuration);
    return trial != nullptr && trial->whole().fingerprint == witness->fingerprint;
  }

  /// A choice cannot learn from outstanding trials, so a guided search keeps them few beside the finished ones.
  [[nodiscard]] std::size_t window() const {
    if (backlog_.is_heavy()) return std::min(evaluator_->capacity(), evaluator_->parallelism() * 3 / 2);
    if (!is_guided()) return evaluator_->capacity();
    const std::size_t affordable = finished_ / finished_per_outstanding;
    const std::size_t wide = std::max(evaluator_->parallelism(), std::min(affordable, evaluator_->capacity()));
    if (kernel_seconds_ == 0) return wide;
    // For a slow kernel, a few compilers keep up with the GPU, and more would only queue stale choices.
    const double feeding_a_gpu = 2 + (compile_seconds_ / (fewest_launches * kernel_seconds_));
    return static_cast<std::size_t>(
        std::min(static_cast<double>(wide), static_cast<double>(evaluator_->cards()) * feeding_a_gpu));
  }

  /// The last guided trials race against a few spare ones, so that one slow compile does not hold up the end.
  [[nodiscard]] bool has_chosen_enough() const {
    const std::size_t spares = is_guided() ? evaluator_->parallelism() / 4 : 0;
    return options_.max_trials && chosen_.size() >= *options_.max_trials + spares;
  }

  void fill_window() {
    while (!has_run_out_ && outstanding() < window() + backlog_.depth() && !has_chosen_enough()) {
      const std::optional<Point> next = strategy_->ask();
      has_run_out_ = !next;
      if (next) choose(*next);
    }
    while (backlog_.size() > 0 && outstanding() - backlog_.size() < window())
      evaluator_->submit(space_->configuration(backlog_.take()));
  }

  /// Returns the time that counts for the search.
  std::optional<double> note(Brief trial, std::size_t place) {
    check_interrupt();
    const auto seconds = may_win(trial.seconds, *contest_->subject, contest_->bound) ? trial.seconds : std::nullopt;
    strategy_->tell(trial.point, seconds);
    plateau_.note(seconds);
    if (seconds) best_seconds_ = std::min(*seconds, best_seconds_.value_or(*seconds));
    trials_[place] = std::move(trial);
    ++finished_;
    return seconds;
  }

  void collect() {
    Finished finished = evaluator_->collect();
    listener_->finished(finished);
    const double compile_seconds = finished.trial.compile_seconds;
    Brief trial = brief_of(std::move(finished.trial), *space_, std::move(finished.reread));
    const std::size_t place = chosen_.find(hash_of(trial.point)).value();
    const std::optional<double> seconds = note(std::move(trial), place);
    if (!finished.was_measured) return;
    strategy_->charge(trials_[place].point, compile_seconds);
    // The order is free only if every choice is sure to be tried, and none depends on the others.
    if (!is_guided() && !options_.budget_seconds) backlog_.charge(trials_[place].point, compile_seconds);
    compile_seconds_ += compile_seconds;
    kernel_seconds_ += seconds.value_or(0);
  }

  [[nodiscard]] std::optional<Stop> reason_to_stop() const {
    if (finished_ == 0) return std::nullopt;
    if (has_run_out_ && outstanding() == 0) return Stop::exhausted;
    if (finished_ == contest_->subject->valid_configurations) return Stop::exhausted;
    if (finished_ == options_.max_trials) return Stop::max_trials;
    if (options_.budget_seconds && stopwatch_.seconds() > *options_.budget_seconds) return Stop::budget;
    if (!stops_by_itself(options_)) return std::nullopt;
    if (best_seconds_ && is_near_roof(*contest_, *best_seconds_)) return Stop::near_roof;
    if (is_repeat_ || plateau_.is_reached()) return Stop::no_improvement;
    return std::nullopt;
  }

  const Space* space_;
  const Contest* contest_;
  SearchOptions options_;
  const Knowledge* known_;
  std::unique_ptr<Strategy> strategy_;
  Evaluator* evaluator_;
  const TrialListener* listener_;
  Stopwatch stopwatch_;
  Backlog backlog_;  ///< chosen, and not yet submitted
  Briefs recalled_;
  HashIndex recalled_points_;  ///< with their places in that list
  HashIndex chosen_;           ///< points, with their places in the order of choice
  Briefs trials_;              ///< by that place; empty until it has finished
  std::size_t finished_ = 0;
  bool has_run_out_ = false;
  bool is_repeat_ = false;
  Plateau plateau_;
  std::optional<double> best_seconds_;
  double compile_seconds_ = 0;  ///< summed over the measured trials, as is the next
  double kernel_seconds_ = 0;
};

}  // namespace

SearchOptions settled(SearchOptions options, const Subject& subject, const Space& space, const Budget& own) {
  if (!options.max_trials && !options.budget_seconds) {
    options.max_trials = trials_within(own, subject, space);
    options.budget_seconds = own.seconds;
  }
  const auto is_small = [](std::optional<std::uint64_t> count) { return count && *count <= largest_small_space; };
  // A recording's space may be a small part of its subject's.
  if (stops_by_itself(options) && (is_small(subject.valid_configurations) || is_small(space.count(small_space_steps))))
    options.strategy = StrategyKind::exhaustive;
  return options;
}

std::optional<std::uint64_t> planned_trials(const SearchOptions& options, const Subject& subject) {
  if (stops_by_itself(options)) return std::nullopt;
  if (subject.valid_configurations && options.max_trials)
    return std::min(subject.valid_configurations, options.max_trials);
  return subject.valid_configurations ? subject.valid_configurations : options.max_trials;
}

bool sweeps_whole(const SearchOptions& options, const Subject& subject, const Space& space, const Budget& own) {
  const SearchOptions plan = settled(options, subject, space, own);
  return plan.strategy == StrategyKind::exhaustive && !plan.budget_seconds &&
         planned_trials(plan, subject) == subject.valid_configurations;
}

Searched search(const Space& space, const Contest& contest, const SearchOptions& options, const Knowledge& known,
                Evaluator& evaluator, const TrialListener& listener) {
  return Search(space, contest, options, known, evaluator, listener).run();
}

}  // namespace rooftune
