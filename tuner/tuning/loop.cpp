#include "tuner/tuning/loop.h"

#include <algorithm>

#include "tuner/store/runners_up.h"
#include "tuner/tuning/analysis.h"
#include "tuner/tuning/selection.h"

namespace rooftune {
namespace {

/// Confirms the best trials. One that fails now takes that outcome, with its twins, and makes room for the next best.
std::vector<Trial> confirm(const Space& space, Briefs& trials, const Contest& contest, Evaluator& evaluator,
                           Progress& progress) {
  while (true) {
    const std::vector<Trial> finalists = choose_finalists(space, trials, contest);
    if (finalists.empty()) return {};
    progress.confirming(finalists.size());
    std::vector<Trial> confirmed = evaluator.confirm(finalists);
    if (std::ranges::all_of(confirmed, [](const Trial& trial) { return trial.timing.has_value(); })) return confirmed;
    for (std::size_t index = 0; index < finalists.size(); ++index) {
      if (confirmed[index].timing) continue;
      const std::uint64_t code = code_of(finalists[index].code_digest);
      for (Brief& trial : trials) {
        if (trial.code == code) trial = brief_of(as_twin_of(trial.whole(), confirmed[index]), space);
      }
    }
  }
}

RunnersUp runners_up_of(const Space& space, const Briefs& trials, const std::vector<Trial>& finalists) {
  return pack_runners_up(
      first_trials(those_of(trials, &Brief::seconds), most_runners_up + finalists.size(), Faster(space)), finalists);
}

}  // namespace

Tuned tune_problem(const Subject& subject, const Space& space, const Profile& profile, Evaluator& evaluator,
                   const SearchOptions& options, const Knowledge& known, Progress& progress) {
  Contest contest{.subject = &subject, .bound = bound(subject.work, profile, subject.cache)};
  const TrialListener show{
      .finished = [&](const Finished& finished) { progress.trial_finished(finished.trial, finished.was_measured); },
      .recalled = [&](const Brief& trial) { progress.trial_recalled(trial.outcome, trial.seconds, trial.whole); }};
  auto [trials, stop] = search(space, contest, options, known, evaluator, show);
  progress.stopped(stop);
  const auto searched = std::ssize(trials);

  const std::optional<Trial> stored_winner = known.stored ? known.stored->winner : std::nullopt;
  if (const auto point = stored_winner ? space.find(stored_winner->configuration) : std::nullopt) {
    contest.stored_winner = space.configuration(*point);
    if (find_brief(trials, space, *contest.stored_winner) == nullptr) {
      evaluator.submit(*contest.stored_winner);
      trials.push_back(brief_of(evaluator.collect().trial, space));
    }
  }
  std::vector<Trial> finalists = confirm(space, trials, contest, evaluator, progress);

  const Brief* baseline = find_brief(trials, space, subject.baseline);
  Result result =
      select_winner(finalists, baseline == nullptr ? std::nullopt : std::optional(baseline->whole()), contest);
  for (std::optional<Trial>* winner : {&result.winner, &result.default_layout_winner}) {
    if (!*winner) continue;
    *winner = evaluator.try_other_sizes(**winner);
    *std::ranges::find(finalists, (*winner)->configuration, &Trial::configuration) = **winner;
  }
  result.origin = profile.origin;
  result.stop = stop;
  result.runners_up = runners_up_of(space, trials, finalists);
  trials.erase(trials.begin() + searched, trials.end());
  analyze(result, space, trials);
  return {.trials = std::move(trials), .finalists = std::move(finalists), .result = std::move(result)};
}

}  // namespace rooftune
