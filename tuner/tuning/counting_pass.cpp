#include "tuner/tuning/counting_pass.h"

#include <algorithm>

#include "tuner/tuning/counts.h"
#include "tuner/tuning/examiner.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// Probes can make a kernel a thousand times slower.
constexpr double probed_deadline_runs = 2000;
constexpr double probed_slack_seconds = 10;
constexpr double longest_deadline_seconds = 120;

bool ran_to_its_end(const Trial& trial) {
  return trial.outcome == Outcome::correct || trial.outcome == Outcome::wrong_answer;
}

/// The name and the index of the slowest data set.
std::pair<std::string, std::size_t> data_to_count(const Job& job, const Trial& trial) {
  const std::vector<std::string> names = names_in(make_workload(job.task(), job.baseline(), sweep_seed).data);
  const auto slowest = std::ranges::max_element(names, {}, [&](const std::string& name) {
    return trial.data_seconds.contains(name) ? trial.data_seconds.at(name) : 0;
  });
  return {*slowest, slowest - names.begin()};
}

Counts count_on_gpu(const Job& job, const Trial& trial, const Built& built, CacheMode cache, Gpu& gpu) {
  if (!built.executable) return {.failure = built.error};
  const auto [data, data_index] = data_to_count(job, trial);
  const double run_seconds =
      trial.timing ? trial.timing->seconds * built.executable->plan.setup_reuse : longest_deadline_seconds;
  const Count request{.executable = *built.executable,
                      .data_index = data_index,
                      .counters = built.probes.weights.size(),
                      .cache = cache};
  const Counted counted = gpu.count(
      request, std::min(probed_slack_seconds + (probed_deadline_runs * run_seconds), longest_deadline_seconds));
  Counts counts = counts_of(*built.executable, built.probes, counted);
  counts.data = data;
  counts.method = counting_method;
  // A gap that the reference leaves too is meant.
  if (trial.timing && has_reference(job.spec())) counts.unwritten_share.clear();
  return counts;
}

}  // namespace

CountingPass::CountingPass(const Job& job, const std::vector<Trial*>& trials, Compilers& compilers)
    : job_(&job), compilers_(&compilers) {
  for (Trial* trial : trials) {
    if (trial->counts || !ran_to_its_end(*trial)) continue;
    const auto is_same = [&](const Ordered& other) { return other.trials.front()->fingerprint == trial->fingerprint; };
    if (const auto same = std::ranges::find_if(ordered_, is_same); same != ordered_.end()) {
      same->trials.push_back(trial);
      continue;
    }
    Build build = job.build_for(trial->configuration);
    build.with_probes = true;
    // How long probes take to assemble differs too much between configurations to go by the others.
    const BuildTerms terms{.urgency = Urgency::later, .patience_seconds = longest_compile_seconds};
    ordered_.push_back({.trials = {trial}, .ticket = compilers.submit(std::move(build), terms)});
  }
}

std::size_t CountingPass::run(CacheMode cache, Gpu& gpu) {
  Examiner examiner(*job_, cache, *compilers_, gpu);
  for (const auto& [trials, ticket] : ordered_) {
    Counts counts;
    try {
      examiner.load(sweep_seed);
      counts = count_on_gpu(*job_, *trials.front(), compilers_->take(ticket), cache, gpu);
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      counts.failure = error.what();
    }
    for (Trial* trial : trials) trial->counts = counts;
  }
  return ordered_.size();
}

}  // namespace rooftune
