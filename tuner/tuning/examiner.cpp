#include "tuner/tuning/examiner.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "tuner/tuning/launch_limits.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

constexpr double loser_ratio = 1.15;
constexpr std::uint64_t fresh_seeds = 3;
constexpr int rounds_per_seed = 3;

/// Until there is a time to go by, and for making the data and the reference.
constexpr double first_deadline_seconds = 60;
/// A loser runs five times a data set, so this lets it be a hundred times slower than the default.
constexpr double deadline_runs = 500;
constexpr double deadline_slack_seconds = 5;

Timing score(const std::vector<Timing>& timings, Score rule) {
  if (rule == Score::worst) return std::ranges::max(timings, {}, &Timing::seconds);
  Timing mean;
  for (const Timing& timing : timings) {
    for (const auto member : {&Timing::seconds, &Timing::low_seconds, &Timing::high_seconds}) {
      mean.*member += timing.*member / static_cast<double>(timings.size());
    }
  }
  return mean;
}

/// One trial from its rounds, of which only the last can have failed.
Trial merge_rounds(const std::vector<Trial>& rounds) {
  Trial merged = rounds.back();
  if (!merged.timing) {
    merged.detail += " (on fresh data, after passing once)";
    return merged;
  }
  const auto across_rounds = [&](const auto& seconds_in) {
    std::vector<double> seconds(rounds.size());
    std::ranges::transform(rounds, seconds.begin(), seconds_in);
    return seconds;
  };
  merged.timing = summarize(across_rounds([](const Trial& round) { return round.timing.value().seconds; }));
  for (auto& data : merged.data_seconds) {
    data.second = median(across_rounds([&](const Trial& round) { return round.data_seconds.at(data.first); }));
  }
  merged.clock_dropped = std::ranges::any_of(rounds, &Trial::clock_dropped);
  merged.card_was_shared = std::ranges::any_of(rounds, &Trial::card_was_shared);
  return merged;
}

}  // namespace

std::optional<Trial> refusal(const Candidate& candidate, const Device& device) {
  std::optional<std::string> limit = exceeded_limit(candidate.executable, device);
  if (!limit) return std::nullopt;
  Trial trial = candidate.trial;
  trial.outcome = Outcome::launch_failed;
  trial.detail = std::move(*limit);
  return trial;
}

void Examiner::load(std::uint64_t seed) {
  if (loaded_seed_ == seed) return;
  loaded_seed_.reset();
  const Spec& spec = job_->spec();
  Prepare workload = PendingWorkload(*job_, seed, *compilers_).finish();
  data_names_ = names_in(workload.workload.data);
  try {
    std::vector<std::string> warnings =
        gpu_->prepare(std::move(workload), std::max(first_deadline_seconds, spec.timeout_seconds.value_or(0)));
    if (seed == sweep_seed) warnings_ = std::move(warnings);
  } catch (const InputError& error) {
    const bool is_reference = std::string_view(error.what()).starts_with("reference");
    throw InputError("{}: {}{}", spec.label, error.what(), is_reference ? reference_hint(spec) : "");
  }
  loaded_seed_ = seed;
}

void Examiner::note(const Trial& trial) {
  if (!trial.timing) return;
  if (!first_seconds_) first_seconds_ = trial.timing->seconds;
  best_seconds_ = std::min(best_seconds_.value_or(trial.timing->seconds), trial.timing->seconds);
}

void Examiner::start_measuring(Candidate candidate, std::optional<double> loser_seconds) {
  const Spec& spec = job_->spec();
  // A set-up counts only in part in a time, but runs whole.
  const double runs = deadline_runs * static_cast<double>(data_names_.size()) *
                      (candidate.executable.plan.setup.empty() ? 1 : candidate.executable.plan.setup_reuse);
  const double deadline_seconds =
      first_seconds_ ? deadline_slack_seconds + (runs * *first_seconds_) : first_deadline_seconds;
  started_ = std::move(candidate.trial);
  gpu_->start_measuring(
      {.executable = std::move(candidate.executable), .cache = cache_, .loser_seconds = loser_seconds},
      spec.timeout_seconds.value_or(deadline_seconds));
}

Trial Examiner::finish() {
  const Measurement measurement = gpu_->finish_measuring();
  Trial trial = std::move(started_);
  trial.outcome = measurement.outcome;
  trial.detail = measurement.detail;
  trial.output_signature = measurement.output_signature;
  trial.is_transient = measurement.is_transient;
  trial.clock_dropped = measurement.clock_dropped;
  trial.card_was_shared = measurement.card_was_shared;
  trial.warnings = warnings_;
  if (trial.outcome != Outcome::correct) return trial;
  std::vector<Timing> timings;
  for (const std::string& name : data_names_) {
    timings.push_back(summarize(measurement.seconds.at(timings.size())));
    if (!name.empty()) trial.data_seconds[name] = timings.back().seconds;
  }
  trial.timing = score(timings, job_->spec().score);
  return trial;
}

void Examiner::start(Candidate candidate) {
  load(sweep_seed);
  // One data set settles a mean only if it alone outweighs the best's sum.
  const double sets = job_->spec().score == Score::mean ? static_cast<double>(data_names_.size()) : 1;
  start_measuring(std::move(candidate),
                  best_seconds_ ? std::optional(loser_ratio * sets * *best_seconds_) : std::nullopt);
}

Trial Examiner::examine(const Candidate& candidate) {
  if (std::optional<Trial> refused = refusal(candidate, job_->task().device)) return std::move(*refused);
  start(candidate);
  return finish();
}

std::vector<Trial> Examiner::confirm(const std::vector<Candidate>& finalists) {
  std::vector<std::vector<Trial>> rounds(finalists.size());
  std::vector<std::size_t> order(finalists.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(std::random_device{}());
  for (std::uint64_t seed = sweep_seed + 1; seed <= sweep_seed + fresh_seeds; ++seed) {
    load(seed);
    for (int round = 0; round < rounds_per_seed; ++round) {
      std::ranges::shuffle(order, random);
      for (const std::size_t index : order) {
        if (!rounds[index].empty() && !rounds[index].back().timing) continue;
        start_measuring(finalists[index], std::nullopt);
        rounds[index].push_back(finish());
      }
    }
  }
  std::vector<Trial> trials(rounds.size());
  std::ranges::transform(rounds, trials.begin(), merge_rounds);
  return trials;
}

}  // namespace rooftune
