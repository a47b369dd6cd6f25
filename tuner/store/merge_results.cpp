// Which of several results for one problem is kept.
#include <algorithm>
#include <set>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/merge_parts.h"
#include "tuner/store/records_json.h"
#include "tuner/store/winners.h"
#include "tuner/store/wrong_answers.h"

namespace rooftune {
namespace {

struct Rival {
  Path file;
  Result result;
  bool is_current = false;
  Standing standing;
};

using Rivals = std::vector<Rival>;

Standing standing_of(const Rival& rival, const WrongAnswers& wrong) {
  const Result& result = rival.result;
  const std::optional<Trial>& winner = result.winner;
  const auto unless = [](bool holds) { return holds ? 0.0 : 1.0; };
  double trials = 0;
  for (const auto& [outcome, count] : result.outcomes) trials += static_cast<double>(count);
  // The path comes last, since it may change from one merge to the next.
  Json rest = result;
  rest["subject"].erase("spec");
  return {.costs = {{unless(result.origin == Origin::measured), "it was measured"},
                    {unless(!has_winner_among(result, wrong)), "the other's winner gave a wrong answer elsewhere"},
                    {unless(rival.is_current), "it is for the current sources, and the other is not"},
                    {unless(winner.has_value()), "it has a winner"},
                    {unless(result.subject.has_reference), "it was verified against a reference"},
                    {unless(winner && !winner->card_was_shared), "it had the GPU to itself"},
                    {winner ? winner->timing.value().seconds : 0, "its winner is faster"},
                    {-trials, "it tried more configurations"}},
          .text = json_line(rest) + result.subject.spec};
}

/// The places of the kernel's spec, the nearest to the file first.
std::vector<std::string> spec_places(const Rivals& rivals, const Path& file) {
  std::set<std::pair<std::ptrdiff_t, std::string>> by_distance;
  for (const Rival& rival : rivals) {
    const std::string& spec = rival.result.subject.spec;
    by_distance.emplace(std::ranges::count(spec_in_file(spec, file), '/'), spec);
  }
  std::vector<std::string> places(by_distance.size());
  std::ranges::transform(by_distance, places.begin(), [](const auto& place) { return place.second; });
  return places;
}

/// Copies of a project have copies of a spec, and the results all go to the first that they are current for.
void find_current_spec(Rival& rival, const std::vector<std::string>& places, const Profile& profile,
                       const MergeJudge& judge) {
  Result moved = rival.result;
  for (const std::string& place : places) {
    if (place.empty() != rival.result.subject.spec.empty()) continue;  // Another tool's sweep has no spec.
    moved.subject.spec = place;
    rival.is_current = judge.is_current(profile, moved);
    if (!rival.is_current) continue;
    rival.result = std::move(moved);
    return;
  }
}

std::vector<Difference> differences_between(const Result& first, const Result& second) {
  const auto winner = [](const Result& result) {
    return result.winner ? std::optional(result.winner->configuration) : std::nullopt;
  };
  const auto sources = [](const Result& result) {
    return result.subject.workload_fingerprint + (result.baseline ? result.baseline->fingerprint : "");
  };
  const auto spec = [](const Result& result) {
    return std::tie(result.subject.spec, result.subject.spec_digest, result.subject.fields, result.subject.flags);
  };
  std::vector<Difference> differences;
  if (winner(first) != winner(second)) differences.push_back(Difference::winner);
  if (sources(first) != sources(second)) differences.push_back(Difference::sources);
  if (spec(first) != spec(second)) differences.push_back(Difference::spec);
  if (differences.empty()) differences.push_back(Difference::measurement);
  return differences;
}

Version version_of(const Rival& rival) {
  const std::optional<Trial>& winner = rival.result.winner;
  if (!winner) return {rival.file, "no winner"};
  return {rival.file,
          formatted("{} in {}", to_text(winner->configuration), duration_text(winner->timing.value().seconds))};
}

/// Of one problem and cache mode. Adds their wrong answers to those that are known.
Rival best_of(Rivals rivals, WrongAnswers& wrong, const Shelf& target, MergeReport& report) {
  for (const Rival& rival : rivals) wrong.merge(wrong_answers_of(rival.result));
  for (Rival& rival : rivals) rival.standing = standing_of(rival, wrong);
  std::ranges::stable_sort(rivals, is_better, &Rival::standing);
  const Rival& best = rivals.front();
  const Subject& subject = best.result.subject;
  for (const Rival& rival : rivals) {
    if (rival.standing.text == best.standing.text) continue;
    report.conflicts.push_back({.device = target.folder.filename(),
                                .what = formatted("{}/{}{}", subject.kernel, subject.problem,
                                                  subject.cache == CacheMode::warm ? " (warm)" : ""),
                                .differences = differences_between(best.result, rival.result),
                                .kept = version_of(best),
                                .other = version_of(rival),
                                .rule = rule_between(best.standing, rival.standing)});
  }
  return best;
}

void report_mixed_specs(const Rivals& kept, const Shelf& target, MergeReport& report) {
  const Subject& first = kept.front().result.subject;
  std::set<std::string> seen{first.spec};
  for (const Rival& rival : kept) {
    if (!seen.insert(rival.result.subject.spec).second) continue;
    report.conflicts.push_back({.device = target.folder.filename(),
                                .what = first.kernel,
                                .differences = {Difference::spec},
                                .kept = {kept.front().file, one_line(first.spec)},
                                .other = {rival.file, one_line(rival.result.subject.spec)},
                                .rule = "both stay, for different problems: rename one kernel, or delete one spec"});
  }
}

Rivals rivals_for(const std::string& kernel, const Path& target, const Joining& joining, const Merger& merger) {
  Rivals rivals;
  for (const Shelf& shelf : joining.shelves) {
    Winners winners(shelf, kernel);
    for (Result result : winners.load()) {
      result.subject.spec = merger.spec_after_move(result.subject, winners.path(), target);
      rivals.push_back({.file = winners.path(), .result = std::move(result)});
    }
  }
  return rivals;
}

std::vector<Result> join_kernel(const std::string& kernel, WrongAnswers& wrong, const Joining& joining,
                                Merger& merger) {
  const Path target = Winners(joining.target, kernel).path();
  Rivals rivals = rivals_for(kernel, target, joining, merger);
  const std::vector<std::string> places = spec_places(rivals, target);
  std::map<std::pair<std::string, CacheMode>, Rivals> by_problem;
  for (Rival& rival : rivals) {
    const Subject& subject = rival.result.subject;
    by_problem[{subject.problem, subject.cache}].push_back(std::move(rival));
  }
  Rivals kept;
  for (auto& [problem, own] : by_problem) {
    const auto differs = [first = Json(own.front().result)](const Rival& rival) { return Json(rival.result) != first; };
    if (places.size() > 1 || std::ranges::any_of(own, differs)) {
      for (Rival& rival : own) find_current_spec(rival, places, joining.target.profile, merger.judge());
    }
    kept.push_back(best_of(std::move(own), wrong, joining.target, merger.report()));
  }
  if (!kept.empty()) report_mixed_specs(kept, joining.target, merger.report());
  std::vector<Result> results(kept.size());
  std::ranges::transform(kept, results.begin(), &Rival::result);
  merger.report().results += results.size();
  merger.stage_text(target, winners_text(results, target));
  return results;
}

}  // namespace

void join_results(const Joining& joining, Merger& merger) {
  std::set<std::string> kernels;
  for (const Shelf& shelf : joining.shelves)
    std::ranges::move(list_kernels(shelf), std::inserter(kernels, kernels.end()));
  if (!kernels.empty()) merger.lock(winners_folder(joining.target));
  WrongAnswers wrong;
  for (const Shelf& shelf : joining.shelves) wrong.merge(load_wrong_answers(shelf));
  WrongAnswers listed;
  for (const std::string& kernel : kernels) {
    for (const Result& kept : join_kernel(kernel, wrong, joining, merger)) listed.merge(wrong_answers_of(kept));
  }
  std::erase_if(wrong, [&](const std::string& answer) { return listed.contains(answer); });
  const Path path = wrong_answers_path(joining.target);
  if (!wrong.empty() || is_present(path)) merger.stage_text(path, wrong_answers_text(wrong));
}

}  // namespace rooftune
