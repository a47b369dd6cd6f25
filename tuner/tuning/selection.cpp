#include "tuner/tuning/selection.h"

#include <algorithm>
#include <set>

#include "tuner/tuning/evaluator.h"

namespace rooftune {
namespace {

constexpr std::size_t most_leaders = 8;
constexpr std::size_t most_default_layout_leaders = 3;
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

std::vector<const Trial*> leaders_of(const std::vector<const Trial*>& ranked, std::size_t most) {
  std::vector<const Trial*> leaders;
  std::set<std::string> codes;
  for (const Trial* trial : ranked) {
    if (leaders.size() == most || seconds_of(trial) > leader_ratio * seconds_of(ranked.front())) break;
    if (codes.insert(trial->code_digest).second) leaders.push_back(trial);
  }
  return leaders;
}

std::vector<const Trial*> in_default_layout(std::vector<const Trial*> trials) {
  std::erase_if(trials, [](const Trial* trial) { return trial->changes_layout; });
  return trials;
}

}  // namespace

const Trial* find_trial(const std::vector<Trial>& trials, const Assignment& configuration) {
  const auto found = std::ranges::find(trials, configuration, &Trial::configuration);
  return found == trials.end() ? nullptr : &*found;
}

bool may_win(const Trial& trial, const Subject& subject, const Bound& bound) {
  if (!trial.timing) return false;
  return subject.has_reference || subject.work_is_assumed ||
         verdict(bound, trial.timing->seconds) != Verdict::impossible;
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
  std::ranges::for_each(leaders_of(ranked, most_leaders), admit);
  std::ranges::for_each(leaders_of(in_default_layout(ranked), most_default_layout_leaders), admit);
  return finalists;
}

void Leaders::note(const Trial& trial) {
  if (!trial.timing) return;
  std::set<double>& seconds = seconds_.at(trial.changes_layout ? 1 : 0);
  seconds.insert(trial.timing->seconds);
  if (seconds.size() > most_leaders) seconds.erase(std::prev(seconds.end()));
}

bool Leaders::would_admit(const Trial& trial) const {
  if (!trial.timing) return false;
  const std::set<double>& seconds = seconds_.at(trial.changes_layout ? 1 : 0);
  if (seconds.size() == most_leaders && trial.timing->seconds > *seconds.rbegin()) return false;
  return seconds.empty() || trial.timing->seconds <= leader_ratio * *seconds.begin();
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
  // Another layout is a change of interface, which a tie does not earn.
  const std::vector<const Trial*> plain = in_default_layout(ranked);
  const Trial* fastest = !plain.empty() && ties(plain.front(), ranked.front()) ? plain.front() : ranked.front();
  const Trial* winner = stored == ranked.end() ? fastest : *stored;
  result.winner = *winner;
  if (winner->changes_layout && !plain.empty()) result.default_layout_winner = *plain.front();
  for (const Trial* trial : ranked) {
    if (trial != winner && ties(trial, winner)) result.ties.push_back(*trial);
  }
  return result;
}

}  // namespace rooftune
