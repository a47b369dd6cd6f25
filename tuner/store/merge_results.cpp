// Which of several results for one problem is kept.
#include <algorithm>
#include <set>

#include "tuner/store/document.h"
#include "tuner/store/merge_parts.h"
#include "tuner/store/records_json.h"
#include "tuner/store/winners.h"

namespace rooftune {
namespace {

struct Rival {
  Path file;
  Result result;
  bool is_current = false;
  Standing standing;
};

using Rivals = std::vector<Rival>;

/// Whether `other` saw the very same build give a wrong answer on the same data.
bool refutes(const Result& other, const Result& result) {
  if (other.subject.workload_fingerprint != result.subject.workload_fingerprint) return false;
  return std::ranges::any_of(other.failures, [&](const Trial& failure) {
    const auto is_it = [&](const std::optional<Trial>& winner) {
      return winner && !failure.fingerprint.empty() && winner->fingerprint == failure.fingerprint;
    };
    return is_wrong(failure.outcome) && (is_it(result.winner) || is_it(result.default_layout_winner));
  });
}

Standing standing_of(const Rival& rival, const Rivals& rivals) {
  const Result& result = rival.result;
  const std::optional<Trial>& winner = result.winner;
  const auto unless = [](bool holds) { return holds ? 0.0 : 1.0; };
  const auto refutes_it = [&](const Rival& other) { return refutes(other.result, result); };
  double trials = 0;
  for (const auto& [outcome, count] : result.outcomes) trials += static_cast<double>(count);
  // The path comes last, since it may change from one merge to the next.
  Json rest = result;
  rest["subject"].erase("spec");
  return {
      .costs = {{unless(result.origin == Origin::measured), "it was measured"},
                {unless(std::ranges::none_of(rivals, refutes_it)), "the other's winner gave a wrong answer elsewhere"},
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

/// Of one problem and cache mode.
Rival best_of(Rivals rivals, const Shelf& target, MergeReport& report) {
  for (Rival& rival : rivals) rival.standing = standing_of(rival, rivals);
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

void join_kernel(const std::string& kernel, const Joining& joining, Merger& merger) {
  const Path target = Winners(joining.target, kernel).path();
  Rivals rivals;
  for (const Shelf& shelf : joining.shelves) {
    Winners winners(shelf, kernel);
    for (Result result : winners.load()) {
      result.subject.spec = merger.spec_after_move(result.subject, winners.path(), target);
      rivals.push_back({.file = winners.path(), .result = std::move(result)});
    }
  }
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
    kept.push_back(best_of(std::move(own), joining.target, merger.report()));
  }
  if (!kept.empty()) report_mixed_specs(kept, joining.target, merger.report());
  std::vector<Result> results(kept.size());
  std::ranges::transform(kept, results.begin(), &Rival::result);
  merger.report().results += results.size();
  merger.stage_text(target, winners_text(std::move(results), target));
}

}  // namespace

void join_results(const Joining& joining, Merger& merger) {
  std::set<std::string> kernels;
  for (const Shelf& shelf : joining.shelves)
    std::ranges::move(list_kernels(shelf), std::inserter(kernels, kernels.end()));
  if (!kernels.empty()) merger.lock(winners_folder(joining.target));
  for (const std::string& kernel : kernels) join_kernel(kernel, joining, merger);
}

}  // namespace rooftune
