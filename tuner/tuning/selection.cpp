#include "tuner/tuning/selection.h"

#include <algorithm>
#include <set>

#include "tuner/tuning/evaluator.h"

namespace rooftune {
namespace {

constexpr std::size_t most_leaders = 8;
constexpr std::size_t most_default_layout_leaders = 3;
constexpr std::size_t most_leaders_of_a_card = 3;
constexpr double leader_ratio = 1.1;
constexpr double card_ratio = 1.5;  ///< how much slower than another a card may be

double seconds_of(const Trial* trial) { return trial->timing.value().seconds; }

/// The trials that may win, fastest first.
std::vector<const Trial*> ranking(const std::vector<Trial>& trials, const Contest& contest) {
  std::vector<const Trial*> ranked;
  for (const Trial& trial : trials) {
    if (trial.timing && may_win(trial.timing->seconds, *contest.subject, contest.bound)) ranked.push_back(&trial);
  }
  std::ranges::sort(ranked, [](const Trial* first, const Trial* second) {
    if (seconds_of(first) != seconds_of(second)) return seconds_of(first) < seconds_of(second);
    return first->configuration < second->configuration;
  });
  return ranked;
}

/// One for each machine code, fastest first. There are few, and the trials may be too many to sort.
std::vector<const Brief*> leaders_of(std::vector<const Brief*> trials, std::size_t most, const Faster& faster) {
  std::vector<const Brief*> leaders;
  while (leaders.size() < most && !trials.empty()) {
    const Brief* leader = leaders.emplace_back(std::ranges::min(trials, std::cref(faster)));
    const double slowest_seconds = leader_ratio * leaders.front()->seconds.value();
    std::erase_if(trials,
                  [&](const Brief* trial) { return trial->code == leader->code || trial->seconds > slowest_seconds; });
  }
  return leaders;
}

/// Cards of one model differ in speed, so a card's best may only seem slower than the others'.
std::vector<const Brief*> leaders_of_each_card(const std::vector<const Brief*>& trials, const Faster& faster) {
  if (std::ranges::none_of(trials, &Brief::card)) return {};
  const double slowest_seconds = card_ratio * std::ranges::min(trials, std::cref(faster))->seconds.value();
  std::map<int, std::vector<const Brief*>> by_card;
  for (const Brief* trial : trials) {
    if (trial->seconds <= slowest_seconds) by_card[trial->card].push_back(trial);
  }
  std::vector<const Brief*> leaders;
  for (const auto& [card, own] : by_card)
    std::ranges::copy(leaders_of(own, most_leaders_of_a_card, faster), std::back_inserter(leaders));
  return leaders;
}

template <class Record>
std::vector<const Record*> in_default_layout(std::vector<const Record*> trials) {
  std::erase_if(trials, [](const Record* trial) { return trial->changes_layout; });
  return trials;
}

}  // namespace

bool may_win(std::optional<double> seconds, const Subject& subject, const Bound& bound) {
  if (!seconds) return false;
  return subject.has_reference || subject.work_is_assumed || verdict(bound, *seconds) != Verdict::impossible;
}

std::vector<Trial> choose_finalists(const Space& space, const Briefs& trials, const Contest& contest) {
  std::vector<Trial> finalists;
  std::set<std::uint64_t> codes;
  const auto admit = [&](const Brief* trial) {
    if (trial != nullptr && trial->seconds && codes.insert(trial->code).second) finalists.push_back(trial->whole());
  };
  if (contest.stored_winner) admit(find_brief(trials, space, *contest.stored_winner));
  admit(find_brief(trials, space, contest.subject->baseline));

  const std::vector<const Brief*> eligible =
      those_of(trials, [&](const Brief& trial) { return may_win(trial.seconds, *contest.subject, contest.bound); });
  const Faster faster(space);
  for (const auto& [field, most] :
       {std::pair(eligible, most_leaders), std::pair(in_default_layout(eligible), most_default_layout_leaders)}) {
    std::ranges::for_each(leaders_of(field, most, faster), admit);
    std::ranges::for_each(leaders_of_each_card(field, faster), admit);
  }
  return finalists;
}

Result select_winner(const std::vector<Trial>& finalists, const std::optional<Trial>& baseline,
                     const Contest& contest) {
  Result result{.subject = *contest.subject, .bound = contest.bound};
  if (baseline) {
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
