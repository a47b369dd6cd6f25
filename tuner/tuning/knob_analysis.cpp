#include "tuner/tuning/knob_analysis.h"

#include <algorithm>
#include <limits>

#include "tuner/output/phrases.h"
#include "tuner/support/text.h"
#include "tuner/tuning/selection.h"

namespace rooftune {
namespace {

constexpr std::size_t most_values_of_a_knob = 256;
constexpr std::size_t most_paired_knobs = 5;
constexpr std::size_t most_pairs = 3;
constexpr std::size_t most_paired_values = 8;

constexpr double no_time = std::numeric_limits<double>::infinity();

using Contenders = std::vector<const Brief*>;

void keep_least(double& least, const Brief& trial) { least = std::min(least, trial.seconds.value()); }

bool is_idle(const Brief& trial, std::size_t knob) { return std::ranges::count(trial.idle_knobs, knob) > 0; }

void add_knob_times(Result& result, const std::vector<Knob>& knobs, const Contenders& trials) {
  std::vector<std::vector<double>> best;
  best.reserve(knobs.size());
  for (const Knob& knob : knobs) best.emplace_back(knob.values.size(), no_time);
  for (const Brief* trial : trials) {
    for (std::size_t knob = 0; knob < knobs.size(); ++knob) {
      if (!is_idle(*trial, knob)) keep_least(best[knob][trial->point[knob]], *trial);
    }
  }
  for (std::size_t knob = 0; knob < knobs.size(); ++knob) {
    std::vector<ValueTime> values;
    for (std::size_t value = 0; value < best[knob].size(); ++value) {
      if (best[knob][value] != no_time) values.push_back({knobs[knob].values[value], best[knob][value]});
    }
    std::ranges::sort(values, {}, &ValueTime::value);
    if (!values.empty()) result.knob_times[knobs[knob].name] = best_and_worst(std::move(values), most_values_of_a_knob);
  }
}

void add_role_times(Result& result, const std::vector<Knob>& knobs, const Contenders& trials) {
  const Assignment& baseline = result.subject.baseline;
  for (const auto& [role, names] : knobs_by_role(result.subject)) {
    std::vector<std::pair<std::size_t, std::optional<std::uint32_t>>> defaults;
    for (const std::string& name : names) {
      const Knob* knob = find_named(knobs, name);
      if (knob == nullptr) continue;
      defaults.emplace_back(knob - knobs.data(),
                            baseline.contains(name) ? value_index(*knob, baseline.at(name)) : std::nullopt);
    }
    double least = no_time;
    for (const Brief* trial : trials) {
      const auto is_default = [&](const auto& knob) {
        return trial->point[knob.first] == knob.second || is_idle(*trial, knob.first);
      };
      if (std::ranges::all_of(defaults, is_default)) keep_least(least, *trial);
    }
    if (least != no_time) result.role_seconds[role] = least;
  }
}

/// A knob as one side of a heat map.
struct Side {
  std::string knob;
  std::vector<ValueTime> values;
  std::vector<std::uint8_t> places;  ///< of each trial's value in `values`; their number if it is not one of them
};

Side side_of(const std::string& name, const std::vector<Knob>& knobs, const Result& result, const Contenders& trials) {
  Side side{.knob = name, .values = best_and_worst(result.knob_times.at(name), most_paired_values)};
  const std::size_t knob = find_named(knobs, name) - knobs.data();
  std::vector<std::uint8_t> by_value;
  for (const Scalar& value : knobs[knob].values) {
    by_value.push_back(std::ranges::find(side.values, value, &ValueTime::value) - side.values.begin());
  }
  for (const Brief* trial : trials) {
    side.places.push_back(is_idle(*trial, knob) ? side.values.size() : by_value[trial->point[knob]]);
  }
  return side;
}

/// Nothing if it has no more cells than a side has values, since it would only repeat that knob's own times.
std::optional<KnobPair> pair_of(const Side& rows, const Side& columns, const std::vector<double>& seconds) {
  std::vector best(rows.values.size() + 1, std::vector(columns.values.size() + 1, no_time));
  for (std::size_t index = 0; index < seconds.size(); ++index) {
    double& least = best[rows.places[index]][columns.places[index]];
    least = std::min(least, seconds[index]);
  }
  KnobPair pair{.first = rows.knob, .second = columns.knob};
  for (std::size_t row = 0; row < rows.values.size(); ++row) {
    for (std::size_t column = 0; column < columns.values.size(); ++column) {
      if (best[row][column] == no_time) continue;
      pair.times.push_back({rows.values[row].value, columns.values[column].value, best[row][column]});
    }
  }
  if (pair.times.size() <= std::max(rows.values.size(), columns.values.size())) return std::nullopt;
  return pair;
}

double spread_of(const KnobPair& pair) {
  const auto [best, worst] = std::ranges::minmax_element(pair.times, {}, &PairTime::seconds);
  return worst->seconds / best->seconds;
}

/// Two knobs that are each worth little can still have a bad combination, so pairs are ranked by their own spread.
void add_knob_pairs(Result& result, const std::vector<Knob>& knobs, const Contenders& trials) {
  std::vector<double> seconds(trials.size());
  std::ranges::transform(trials, seconds.begin(), [](const Brief* trial) { return trial->seconds.value(); });
  std::vector<Side> sides;
  for (const std::string& knob : knobs_by_worth(result)) {
    if (sides.size() < most_paired_knobs) sides.push_back(side_of(knob, knobs, result, trials));
  }
  std::vector<KnobPair>& pairs = result.knob_pairs;
  for (auto rows = sides.begin(); rows != sides.end(); ++rows) {
    for (auto columns = rows + 1; columns != sides.end(); ++columns) {
      if (std::optional<KnobPair> pair = pair_of(*rows, *columns, seconds)) pairs.push_back(std::move(*pair));
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), spread_of);
  pairs.resize(std::min(pairs.size(), most_pairs));
}

}  // namespace

void add_knob_worths(Result& result, const Space& space, const Briefs& trials) {
  const Contenders contenders =
      those_of(trials, [&](const Brief& trial) { return may_win(trial.seconds, result.subject, result.bound); });
  add_knob_times(result, space.knobs(), contenders);
  add_role_times(result, space.knobs(), contenders);
  add_knob_pairs(result, space.knobs(), contenders);
}

}  // namespace rooftune
