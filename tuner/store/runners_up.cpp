#include "tuner/store/runners_up.h"

#include <algorithm>
#include <sstream>
#include <tuple>

#include "tuner/support/errors.h"

namespace rooftune {
namespace {

constexpr double slowest_ratio = 2;
constexpr std::size_t digest_digits = 8;
constexpr std::string_view default_layout = "=";
constexpr std::string_view other_layout = "~";

std::vector<RunnerUp> fastest_of(const std::vector<Trial>& trials, const std::vector<Trial>& finalists) {
  std::vector<RunnerUp> ranked;
  for (const Trial& trial : finalists) {
    if (trial.timing) ranked.push_back(as_runner_up(trial));
  }
  for (const Trial& trial : trials) {
    const bool is_finalist = std::ranges::count(finalists, trial.configuration, &Trial::configuration) > 0;
    if (trial.timing && !is_finalist) ranked.push_back(as_runner_up(trial));
  }
  std::ranges::sort(ranked, {}, [](const RunnerUp& runner) { return std::tie(runner.seconds, runner.configuration); });
  const auto is_slow = [&](const RunnerUp& runner) { return runner.seconds > slowest_ratio * ranked.front().seconds; };
  ranked.erase(std::ranges::find_if(ranked, is_slow), ranked.end());
  ranked.resize(std::min(ranked.size(), most_runners_up));
  return ranked;
}

/// Adds the value if it is new.
std::size_t index_in(std::vector<Scalar>& values, const Scalar& value) {
  const auto index = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
  if (index == values.size()) values.push_back(value);
  return index;
}

RunnerUp unpack_row(const std::string& row, const RunnersUp& packed) {
  std::istringstream words(row);
  RunnerUp runner;
  std::string layout;
  words >> runner.seconds >> layout;
  runner.changes_layout = layout != default_layout;
  bool is_sound = runner.seconds > 0;
  for (const auto& [knob, values] : packed.values) {
    std::size_t index = 0;
    is_sound = is_sound && words >> index && index < values.size();
    if (is_sound) runner.configuration[knob] = values[index];
  }
  if (!is_sound) throw InputError("runners_up: the row \"{}\" is damaged (tune the problem again)", one_line(row));
  words >> runner.code_digest;
  return runner;
}

}  // namespace

RunnerUp as_runner_up(const Trial& correct) {
  return {.configuration = correct.configuration,
          .seconds = correct.timing.value().seconds,
          .code_digest = correct.code_digest.substr(0, digest_digits),
          .changes_layout = correct.changes_layout};
}

RunnersUp pack_runners_up(const std::vector<Trial>& trials, const std::vector<Trial>& finalists) {
  RunnersUp packed;
  for (const RunnerUp& runner : fastest_of(trials, finalists)) {
    std::string row = formatted("{:.4e} {}", runner.seconds, runner.changes_layout ? other_layout : default_layout);
    for (const auto& [knob, value] : runner.configuration)
      row += formatted(" {}", index_in(packed.values[knob], value));
    packed.rows.push_back(formatted("{} {}", row, runner.code_digest));
  }
  return packed;
}

std::vector<RunnerUp> unpack_runners_up(const RunnersUp& packed) {
  std::vector<RunnerUp> runners;
  runners.reserve(packed.rows.size());
  for (const std::string& row : packed.rows) runners.push_back(unpack_row(row, packed));
  return runners;
}

}  // namespace rooftune
