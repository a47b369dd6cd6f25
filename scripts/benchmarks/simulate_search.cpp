// Runs the guided search on a recording once for each seed, against a simulated clock, and prints a JSON line a run.
//
//   simulate_search RECORDING SEEDS WORKERS [PRIOR...]
//
// With one worker, a run makes the choices of `rooftune tune --replay RECORDING --max-trials 400 --seed N`. It ends
// when it is within 5% of the optimum, unless WORKERS is 0: then it has one worker and ends as `tune` does by itself.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include "tuner/support/errors.h"
#include "tuner/support/json.h"
#include "tuner/tuning/priors.h"
#include "tuner/tuning/search.h"

namespace rooftune {
namespace {

constexpr std::uint64_t most_trials = 400;
constexpr double near_ratio = 1.05;
constexpr double launches_per_trial = 7;  ///< Kernel Tuner's default
constexpr std::size_t most_outstanding_per_worker = 4;

using Trials = std::map<Assignment, const Trial*>;

/// Workers that take the recorded compile times, in front of one GPU.
class SimulatedEvaluator final : public Evaluator {
 public:
  SimulatedEvaluator(const Trials& trials, std::size_t workers) : trials_(&trials), free_at_seconds_(workers) {}

  [[nodiscard]] std::size_t capacity() const override {
    return is_pool() ? most_outstanding_per_worker * workers() : 1;
  }
  [[nodiscard]] std::size_t parallelism() const override { return is_pool() ? workers() + 1 : 1; }

  void submit(const Assignment& configuration) override {
    const Trial* trial = trials_->at(configuration);
    double& free_at = *std::ranges::min_element(free_at_seconds_);
    free_at = std::max(free_at, seconds_) + trial->compile_seconds;
    compiled_at_seconds_.emplace(free_at, trial);
  }

  Finished collect() override {
    const auto [compiled_at, trial] = *compiled_at_seconds_.begin();
    compiled_at_seconds_.erase(compiled_at_seconds_.begin());
    seconds_ = std::max(seconds_, compiled_at) + (trial->timing ? launches_per_trial * trial->timing->seconds : 0);
    return {.trial = *trial, .was_measured = is_pool()};
  }

  void abandon() override { compiled_at_seconds_.clear(); }
  std::vector<Trial> confirm(const std::vector<Trial>& finalists) override { return finalists; }
  Trial try_other_sizes(Trial winner) override { return winner; }

  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  [[nodiscard]] std::size_t workers() const { return free_at_seconds_.size(); }
  [[nodiscard]] bool is_pool() const { return workers() > 1; }

  const Trials* trials_;
  std::vector<double> free_at_seconds_;
  std::multimap<double, const Trial*> compiled_at_seconds_;
  double seconds_ = 0;
};

double seconds_of(const Trial& trial) { return trial.timing ? trial.timing->seconds : HUGE_VAL; }

Space space_of(const Sweep& sweep) {
  std::vector<Assignment> configurations(sweep.trials.size());
  std::ranges::transform(sweep.trials, configurations.begin(), &Trial::configuration);
  return {configurations, configurations.at(0)};
}

struct Arrived : std::exception {};

void simulate(const Sweep& sweep, std::uint64_t seeds, std::size_t workers, const Knowledge& known) {
  const Space space = space_of(sweep);
  Trials trials;
  for (const Trial& trial : sweep.trials) trials[trial.configuration] = &trial;
  const double optimum_seconds = seconds_of(*std::ranges::min_element(sweep.trials, {}, seconds_of));
  SearchOptions options;
  if (workers > 0) options.max_trials = most_trials;

  for (options.seed = 0; options.seed < seeds; ++options.seed) {
    SimulatedEvaluator evaluator(trials, std::max<std::size_t>(workers, 1));
    std::uint64_t count = 0;
    double ratio = HUGE_VAL;
    const auto follow = [&](const Finished& finished) {
      ++count;
      ratio = std::min(ratio, seconds_of(finished.trial) / optimum_seconds);
      if (workers > 0 && ratio <= near_ratio) throw Arrived();
    };
    try {
      search(space, {.subject = &sweep.subject}, options, known, evaluator, {.finished = follow});
      if (workers > 0) ++count;
    } catch (const Arrived&) {  // NOLINT(bugprone-empty-catch): the rest of the search does not count
    }
    std::cout << Json{{"trials", count}, {"seconds", evaluator.seconds()}, {"ratio", ratio}} << '\n';
  }
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw InputError("usage: simulate_search RECORDING SEEDS WORKERS [PRIOR...]");
  Knowledge known;
  for (std::size_t index = 3; index < arguments.size(); ++index)
    known.priors.push_back(prior_of(read_recording(arguments[index]).sweeps.at(0)));
  simulate(read_recording(arguments[0]).sweeps.at(0), std::stoull(arguments[1]), std::stoull(arguments[2]), known);
}

}  // namespace
}  // namespace rooftune

int main(int count, char** words) try {
  rooftune::run({words + 1, words + count});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
