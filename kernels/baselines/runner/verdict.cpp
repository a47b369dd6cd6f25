#include "kernels/baselines/runner/verdict.h"

#include <fstream>
#include <limits>

namespace baselines {
namespace {

constexpr double largest_untuned_ratio = 1.15;

std::optional<double> figure_of(const Target& target, const Outcome& outcome) {
  if (outcome.winner.empty()) return std::nullopt;
  const double seconds = worst(outcome.winner).seconds;
  if (target.measure == Measure::share_of_roof) return outcome.roof.seconds / seconds;
  if (!outcome.rivals.contains(target.rival)) return std::nullopt;
  const Samples& rival = outcome.rivals.at(target.rival);
  if (target.measure == Measure::ratio) return worst(rival).seconds / seconds;
  double least = std::numeric_limits<double>::infinity();
  for (const auto& [data, sample] : outcome.winner) least = std::min(least, rival.at(data).seconds / sample.seconds);
  return least;
}

Verdict verdict_of(const Target& target, const Outcome& outcome) {
  const bool is_share = target.measure == Measure::share_of_roof;
  const std::string where = target.measure == Measure::ratio_on_each_data_set ? " on each data set" : "";
  const std::optional<double> figure = figure_of(target, outcome);
  return {is_share ? text_of(100 * target.least, "% of the roof") : text_of(target.least, "x ", target.rival, where),
          figure, is_share, figure >= target.least};
}

std::vector<std::string> sorted_fields(const std::string& problem) {
  std::vector<std::string> fields;
  std::istringstream items(problem);
  for (std::string item; std::getline(items, item, ',');) fields.push_back(item);
  std::ranges::sort(fields);
  return fields;
}

TunedTime tuned_time_of(const nlohmann::json& result) {
  std::string problem;
  for (const auto& [name, value] : result.at("fields").items()) {
    problem += text_of(name, "=", value.is_string() ? value.get<std::string>() : value.dump(), ",");
  }
  return {result.at("kernel"), result.at("device"), sorted_fields(problem), result.at("winner").at("seconds")};
}

}  // namespace

std::vector<TunedTime> read_tuned_times(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::invalid_argument(path + ": cannot be opened");
  try {
    const nlohmann::json document = nlohmann::json::parse(file);
    std::vector<TunedTime> times;
    for (const nlohmann::json& result : document.at("results")) {
      if (!result.at("winner").is_null() && result.at("cache") == "cold") times.push_back(tuned_time_of(result));
    }
    return times;
  } catch (const std::exception& error) {
    throw std::invalid_argument(path + ": not the output of `rooftune report --json`: " + error.what());
  }
}

Judgement judge(const Row& row, const Outcome& outcome, const std::vector<TunedTime>& tuned_times) {
  Judgement judgement;
  for (const Target& target : row.targets) judgement.verdicts.push_back(verdict_of(target, outcome));
  if (outcome.winner.empty() || outcome.selection.stored_seconds > 0) return judgement;
  const auto tuned = std::ranges::find_if(tuned_times, [&](const TunedTime& time) {
    return time.kernel == row.kernel && time.device == outcome.device && time.fields == sorted_fields(row.problem);
  });
  if (tuned == tuned_times.end()) return judgement;
  judgement.tuned_seconds = tuned->seconds;
  const double ratio = worst(outcome.winner).seconds / tuned->seconds;
  judgement.verdicts.push_back({text_of("at most ", largest_untuned_ratio, "x the time when tuned"), ratio, false,
                                ratio <= largest_untuned_ratio});
  return judgement;
}

}  // namespace baselines
