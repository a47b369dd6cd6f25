#include "tuner/tuning/campaign.h"

#include <algorithm>

#include "tuner/output/phrases.h"
#include "tuner/support/log.h"
#include "tuner/tuning/counting_pass.h"

namespace rooftune {
namespace {

/// A run in which nothing compiled or launched says nothing against a stored winner. One that saw wrong results does.
bool is_worth_storing(const Result& result) {
  const auto occurred = [&](Outcome outcome) { return result.outcomes.contains(std::string(name_of(outcome))); };
  return result.winner ||
         std::ranges::any_of(std::array{Outcome::wrong_answer, Outcome::out_of_bounds, Outcome::faulted}, occurred);
}

/// A short run that only confirms the winner does not erase what a longer one found.
Result with_widest_findings(Result result, const std::optional<Result>& stored) {
  if (!stored || !stored->winner || !result.winner || trial_count(result) >= trial_count(*stored)) return result;
  if (stored->winner->fingerprint != result.winner->fingerprint) return result;
  if (stored->subject.spec_digest != result.subject.spec_digest) return result;
  result.outcomes = stored->outcomes;
  result.failures = stored->failures;
  result.knob_times = stored->knob_times;
  result.dead_knobs = stored->dead_knobs;
  result.role_seconds = stored->role_seconds;
  result.knob_pairs = stored->knob_pairs;
  result.runners_up = stored->runners_up;
  result.stop = stored->stop;
  return result;
}

/// Whether the final shared the card with another program, while the stored winner is current and had it to itself.
bool is_less_sure(const std::vector<Trial>& finalists, const Subject& subject, const std::optional<Result>& stored) {
  if (!stored || !stored->winner || stored->winner->card_was_shared) return false;
  return std::ranges::any_of(finalists, &Trial::card_was_shared) &&
         stored->subject.workload_fingerprint == subject.workload_fingerprint &&
         std::ranges::count(finalists, stored->winner->fingerprint, &Trial::fingerprint) > 0;
}

bool has_same_winner(const Result& result, const std::optional<Result>& other) {
  if (!other || !other->winner || !result.winner) return other && !other->winner && !result.winner;
  return other->winner->configuration == result.winner->configuration &&
         other->winner->fingerprint == result.winner->fingerprint;
}

/// Whether another tune of the same sources has stored a faster winner meanwhile, which this one has not judged.
bool is_overtaken(const Tuned& own, const Space& space, const std::optional<Result>& before,
                  const std::optional<Result>& now) {
  if (!now || !now->winner || has_same_winner(*now, before)) return false;
  const auto sources = [](const Result& result) {
    return std::tuple(result.subject.spec_digest, result.subject.workload_fingerprint,
                      result.baseline ? result.baseline->fingerprint : "");
  };
  const Trial& rival = *now->winner;
  const Brief* tried = find_brief(own.trials, space, rival.configuration);
  const bool was_judged = std::ranges::count(own.finalists, rival.configuration, &Trial::configuration) > 0 ||
                          (tried != nullptr && !tried->seconds);
  if (was_judged || sources(*now) != sources(own.result)) return false;
  return !own.result.winner || rival.timing.value().seconds <= own.result.winner->timing.value().seconds;
}

std::vector<Trial*> countable_trials(Result& result) {
  std::vector<Trial*> trials;
  for (std::optional<Trial>* trial : {&result.winner, &result.baseline}) {
    if (*trial) trials.push_back(&**trial);
  }
  for (Trial& sample : result.samples) trials.push_back(&sample);
  return trials;
}

/// Counts depend on the code and the data alone, so those of the same trial elsewhere will do.
void take_counts(Trial& trial, const std::vector<Trial*>& counted) {
  for (const Trial* other : counted) {
    if (other->fingerprint != trial.fingerprint || !other->counts) continue;
    if (other->counts->failure.empty() && other->counts->method == counting_method) trial.counts = other->counts;
  }
}

/// Spread evenly over the correct trials.
std::vector<Trial> sample_of(const Space& space, const Briefs& trials, std::size_t wanted) {
  std::vector<const Brief*> correct = those_of(trials, &Brief::seconds);
  const InSpaceOrder order(space);
  std::ranges::sort(correct, std::cref(order));
  std::vector<Trial> samples(std::min(wanted, correct.size()));
  for (std::size_t index = 0; index < samples.size(); ++index)
    samples[index] = correct[index * correct.size() / samples.size()]->whole();
  return samples;
}

Sweep sweep_of(const Subject& subject, const Briefs& trials, std::vector<Trial> finalists) {
  Sweep sweep{.subject = subject, .finalists = std::move(finalists)};
  for (const Brief& trial : trials) sweep.trials.push_back(trial.whole());
  return sweep;
}

}  // namespace

std::optional<Result> result_among(const std::vector<Result>& results, const Subject& subject) {
  for (const Result& stored : results) {
    if (stored.subject.problem == subject.problem && stored.subject.cache == subject.cache) return stored;
  }
  return std::nullopt;
}

std::optional<Result> stored_result(const Shelf& shelf, const Subject& subject) {
  return result_among(load_results(shelf, subject.kernel), subject);
}

Campaign::Campaign(Shelf shelf, const TuneOptions& options, std::size_t problems, std::span<const Recording> priors)
    : shelf_(std::move(shelf)),
      options_(&options),
      command_options_(command_options(options.cards.devices, options.store.string())),
      problems_(problems),
      priors_(priors),
      recording_{.profile = shelf_.profile} {
  for (const Path& prior : options.priors) {
    if (std::error_code missing; std::filesystem::equivalent(prior, options.recording, missing))
      throw InputError("--t4: {} is also a --prior (name another file)", prior.string());
  }
}

void Campaign::tune(const Subject& subject, const Space& space, Evaluator& evaluator, const Budget& own) {
  SearchOptions search = settled(options_->search, subject, space, own);
  if (search.max_trials != options_->search.max_trials || search.budget_seconds != options_->search.budget_seconds)
    log_note(
        formatted("{}: its file's Budget limits the search; --max-trials or --budget overrides it", subject.kernel));
  if (options_->search.budget_seconds) {
    const double seconds_left = std::max(0.0, *options_->search.budget_seconds - stopwatch_.seconds());
    search.budget_seconds = seconds_left / static_cast<double>(problems_ - entries_.size());
  }
  Knowledge known{.stored = result_among(winners_of(subject).load(), subject)};
  std::optional<Result>& stored = known.stored;
  if (search.strategy == StrategyKind::guided) known.priors = priors_for(subject, shelf_, priors_);
  Progress progress(subject, planned_trials(search, subject), search.budget_seconds, command_options_);
  progress.starting_from(known.priors.size());
  Tuned tuned = tune_problem(subject, space, shelf_.profile, evaluator, search, known, progress);
  auto& [trials, finalists, result] = tuned;
  if (options_->counted_samples > 0) result.samples = sample_of(space, trials, options_->counted_samples);
  if (stored && stored->subject.workload_fingerprint == subject.workload_fingerprint) {
    for (Trial* trial : countable_trials(result)) take_counts(*trial, countable_trials(*stored));
  }
  if (is_less_sure(finalists, subject, stored)) {
    log_warning(
        formatted("{}: another program used the GPU during the final, so the stored result stays (tune again once the "
                  "GPU is free)",
                  subject_text(subject)));
    result = stored.value();
  }
  if (is_worth_storing(result)) store(tuned, space, stored);
  add_entry(std::move(result));
  if (!options_->recording.empty()) recording_.sweeps.push_back(sweep_of(subject, trials, std::move(finalists)));
}

void Campaign::store(const Tuned& tuned, const Space& space, const std::optional<Result>& before) {
  const Subject& subject = tuned.result.subject;
  winners_of(subject).update([&](const std::vector<Result>& results) -> std::optional<Result> {
    const std::optional<Result> now = result_among(results, subject);
    if (!is_overtaken(tuned, space, before, now)) return with_widest_findings(tuned.result, now);
    log_note(formatted("{}: another tune has stored a faster winner meanwhile, which stays", subject_text(subject)));
    return std::nullopt;
  });
}

void Campaign::pass_over(const Subject& subject, const std::string& reason) {
  log_error(formatted("{}: {}", subject_text(subject), reason));
  add_entry({.subject = subject, .bound = bound(subject.work, shelf_.profile, subject.cache), .warnings = {reason}});
  if (!options_->recording.empty()) recording_.sweeps.push_back({.subject = subject});
}

void Campaign::add_entry(Result result) {
  entries_.push_back({.profile = shelf_.profile, .result = std::move(result), .command_options = command_options_});
}

Winners& Campaign::winners_of(const Subject& subject) {
  return winners_.try_emplace(subject.kernel, shelf_, subject.kernel).first->second;
}

std::vector<Trial*> Campaign::trials_to_count() { return countable_trials(entries_.back().result); }

void Campaign::store_counts(std::size_t problem) {
  const Result& result = entries_.at(problem).result;
  if (!is_worth_storing(result)) return;
  winners_of(result.subject).update([&](const std::vector<Result>& results) {
    const std::optional<Result> now = result_among(results, result.subject);
    return has_same_winner(result, now) ? std::optional(with_widest_findings(result, now)) : std::nullopt;
  });
}

std::vector<Entry> Campaign::finish() {
  for (auto entry = entries_.begin(); Sweep& sweep : recording_.sweeps) {
    const std::vector<Trial*> counted = countable_trials(entry++->result);
    for (Trial& finalist : sweep.finalists) take_counts(finalist, counted);
  }
  if (!options_->recording.empty()) write_recording(options_->recording, recording_);
  return {std::make_move_iterator(entries_.begin()), std::make_move_iterator(entries_.end())};
}

}  // namespace rooftune
