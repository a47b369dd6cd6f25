#include "tuner/tuning/selection.h"

#include <algorithm>
#include <set>

#include "tuner/tuning/evaluator.h"

namespace rooftune {
namespace {

constexpr std::size_t most_leaders = 8;
constexpr double leader_ratio = 1.1;

double seconds_of(const Trial* trial) { return trial->timing.value().seconds; }

/// The trials that may win, fastest first.
std::vector<const Trial*> ranking(const std::vector<Trial>& trials, const Contest& contest) {
  std::vector<const Trial*> ranked;
  for (const Trial& trial : trials) {
    if (may_win(trial, *contest.subject, contest.bound)) ranked.push_back(&trial);
  }
  std::ranges::sort(ranked, [](const Trial* first, const Trial* second) {
    if (seconds_of(first) != seconds_of(second)) return seconds_of(first) < seconds_of(second);
    return first->configuration < second->configuration;
  });
  return ranked;
}

}  // namespace

const Trial* find_trial(const std::vector<Trial>& trials, const Assignment& configuration) {
  const auto found = std::ranges::find(trials, configuration, &Trial::configuration);
  return found == trials.end() ? nullptr : &*found;
}

bool may_win(const Trial& trial, const Subject& subject, const Bound& bound) {
  return trial.timing && (subject.has_reference || verdict(bound, trial.timing->seconds) != Verdict::impossible);
}

std::vector<Trial> choose_finalists(const std::vector<Trial>& trials, const Contest& contest) {
  std::vector<Trial> finalists;
  std::set<std::string> codes;
  const auto admit = [&](const Trial* trial) {
    if (trial != nullptr && trial->timing && codes.insert(trial->code_digest).second) finalists.push_back(*trial);
  };
  if (contest.stored_winner) admit(find_trial(trials, *contest.stored_winner));
  admit(find_trial(trials, contest.subject->baseline));

  const std::vector<const Trial*> ranked = ranking(trials, contest);
  std::set<std::string> leaders;
  for (const Trial* trial : ranked) {
    if (leaders.size() == most_leaders || seconds_of(trial) > leader_ratio * seconds_of(ranked.front())) break;
    leaders.insert(trial->code_digest);
    admit(trial);
  }
  return finalists;
}

Result select_winner(const std::vector<Trial>& finalists, const std::vector<Trial>& trials, const Contest& contest) {
  Result result{.subject = *contest.subject, .bound = contest.bound};
  if (const Trial* baseline = find_trial(trials, contest.subject->baseline)) {
    const auto confirmed = std::ranges::find(finalists, baseline->code_digest, &Trial::code_digest);
    result.baseline = confirmed == finalists.end() ? *baseline : as_twin_of(*baseline, *confirmed);
  }
  const std::vector<const Trial*> ranked = ranking(finalists, contest);
  if (ranked.empty()) return result;

  const auto ties = [](const Trial* first, const Trial* second) {
    return is_tie(first->timing.value(), second->timing.value());
  };
  const auto stored = std::ranges::find_if(ranked, [&](const Trial* trial) {
    return trial->configuration == contest.stored_winner && ties(trial, ranked.front());
  });
  const Trial* winner = stored == ranked.end() ? ranked.front() : *stored;
  result.winner = *winner;
  for (const Trial* trial : ranked) {
    if (trial != winner && ties(trial, winner)) result.ties.push_back(*trial);
  }
  return result;
}

}  // namespace rooftune
