#include "tuner/tuning/tune.h"

#include <algorithm>

#include "tuner/store/recording.h"
#include "tuner/support/log.h"
#include "tuner/tuning/live_evaluator.h"
#include "tuner/tuning/preflight.h"
#include "tuner/tuning/replay_evaluator.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// Tunes problems one after another on a shelf, sharing the budget between them.
class Campaign {
 public:
  Campaign(Shelf shelf, const TuneOptions& options, std::size_t problems)
      : shelf_(std::move(shelf)), options_(&options), problems_(problems), recording_{.profile = shelf_.profile} {}

  void tune(const Subject& subject, const Space& space, Evaluator& evaluator) {
    SearchOptions search = options_->search;
    if (search.budget_seconds) {
      search.budget_seconds = std::max(0.0, *search.budget_seconds - stopwatch_.seconds()) /
                              static_cast<double>(problems_ - entries_.size());
    }
    auto [sweep, result] = tune_problem(subject, space, shelf_.profile, evaluator, search, stored_winner(subject));
    if (result.winner) save_result(shelf_, result);
    entries_.push_back({.profile = shelf_.profile, .result = std::move(result)});
    if (!options_->recording.empty()) recording_.sweeps.push_back(std::move(sweep));
  }

  std::vector<Entry> finish() {
    if (!options_->recording.empty()) write_recording(options_->recording, recording_);
    return std::move(entries_);
  }

 private:
  [[nodiscard]] std::optional<Assignment> stored_winner(const Subject& subject) const {
    for (const Result& stored : load_results(shelf_, subject.kernel)) {
      const bool is_same = stored.subject.problem == subject.problem && stored.subject.cache == subject.cache;
      if (is_same && stored.winner) return stored.winner->configuration;
    }
    return std::nullopt;
  }

  Shelf shelf_;
  const TuneOptions* options_;
  std::size_t problems_;
  Stopwatch stopwatch_;
  Recording recording_;
  std::vector<Entry> entries_;
};

/// Winners are stored by their kernel's name, so another spec of that name would replace them.
void check_name_is_free(const Shelf& shelf, const LoadedSpec& loaded) {
  for (const Result& stored : load_results(shelf, loaded.spec.name)) {
    const std::string& owner = stored.subject.spec;
    std::error_code missing;
    if (owner == loaded.location || std::filesystem::equivalent(owner, loaded.location, missing)) continue;
    if (!is_identifier(owner) && !std::filesystem::exists(owner, missing)) continue;  // The spec has moved.
    throw InputError("{}: name: the store's \"{}\" belongs to {} (rename this kernel, or use another --store)",
                     loaded.spec.label, loaded.spec.name, is_identifier(owner) ? "the built-in kernel" : owner);
  }
}

Profile measure_profile(Gpu& gpu) {
  log_note(formatted("measuring the roofs of the {}", gpu.device().name));
  return gpu.calibrate();
}

bool is_selected(const std::vector<std::string>& wanted, std::initializer_list<std::string> names) {
  return wanted.empty() || std::ranges::find_first_of(wanted, names) != wanted.end();
}

}  // namespace

std::vector<Entry> tune(const TuneOptions& options) {
  if (!options.recording.empty()) check_writable(options.recording);
  Catalog catalog;
  const std::vector<Selection> selections = select_all(catalog.load_all(options.kernels), options.problems);
  Compilers compilers(options.workers);
  Gpu gpu(compilers, options.device);
  std::optional<Shelf> shelf = find_shelf(options.store, gpu.device(), Origin::measured);
  std::vector<Job> jobs;
  for (const Selection& selection : selections) {
    if (shelf) check_name_is_free(*shelf, *selection.loaded);
    jobs.emplace_back(selection, gpu.device());
  }
  preflight(jobs, compilers);
  if (!shelf) {
    // A reference that fails on the GPU is a bad spec too, which must leave the store as it is.
    Examiner(jobs.front(), options.cache, compilers, gpu).load(sweep_seed);
    shelf = save_profile(options.store, measure_profile(gpu));
  }

  Campaign campaign(*shelf, options, jobs.size());
  for (const Job& job : jobs) {
    const Subject subject = job.subject(options.cache, compilers.version());
    Journal journal(*shelf, subject.kernel, subject.problem);
    LiveEvaluator evaluator(job, options.cache, compilers, gpu, journal);
    campaign.tune(subject, job.space(), evaluator);
  }
  return campaign.finish();
}

std::vector<Entry> replay(const Path& file, const TuneOptions& options) {
  std::error_code missing;
  if (std::filesystem::equivalent(file, options.recording, missing)) {
    throw InputError("--t4: {} is the recording that is being replayed (name another file)", file.string());
  }
  if (!options.recording.empty()) check_writable(options.recording);
  Recording recording = read_recording(file);
  std::erase_if(recording.sweeps, [&](const Sweep& sweep) {
    const Subject& subject = sweep.subject;
    const auto is_spec = [&](const std::string& kernel) {
      return std::filesystem::equivalent(kernel, subject.spec, missing);
    };
    return sweep.trials.empty() || !is_selected(options.problems, {subject.problem, problem_option(subject)}) ||
           !(is_selected(options.kernels, {subject.kernel}) || std::ranges::any_of(options.kernels, is_spec));
  });
  if (recording.sweeps.empty()) throw InputError("{}: has no trials of that kernel and problem", file.string());

  recording.profile.origin = Origin::replay;
  log_note(formatted("replaying {}: nothing is measured", file.string()));
  Campaign campaign(save_profile(options.store, recording.profile), options, recording.sweeps.size());
  for (const Sweep& sweep : recording.sweeps) {
    std::vector<Assignment> configurations(sweep.trials.size());
    std::ranges::transform(sweep.trials, configurations.begin(), &Trial::configuration);
    ReplayEvaluator evaluator(sweep);
    campaign.tune(sweep.subject, Space(configurations, configurations.front()), evaluator);
  }
  return campaign.finish();
}

Run run_configuration(const TuneOptions& options, const std::vector<std::string>& settings) {
  Catalog catalog;
  const Selection selection = select_all(catalog.load_all(options.kernels), options.problems).front();
  Compilers compilers(options.workers);
  Gpu gpu(compilers, options.device);
  const Job job(selection, gpu.device());
  const Assignment configuration = job.space().configuration(job.space().with_settings(settings));
  const Build build = job.build_for(configuration);
  Built built = compilers.take(compilers.submit(build));
  if (built.spec_at_fault) throw InputError("{}: {}", job.spec().label, built.error);

  std::optional<Shelf> shelf = find_shelf(options.store, gpu.device(), Origin::measured);
  if (!shelf) shelf = find_shelf(installed_store(), gpu.device(), Origin::measured);
  Run run{.subject = job.subject(options.cache, compilers.version()),
          .trial = trial_of(job, built, configuration, fingerprint(build)),
          .compiler_log = built.log};
  run.bound = bound(run.subject.work, shelf ? shelf->profile : measure_profile(gpu), options.cache);
  if (!built.executable) return run;

  Examiner examiner(job, options.cache, compilers, gpu);
  const Candidate candidate{.trial = run.trial, .executable = std::move(*built.executable)};
  run.trial = examiner.examine(candidate);
  examiner.note(run.trial);
  if (run.trial.timing) run.trial = examiner.confirm({candidate}).front();
  return run;
}

Shelf calibrate(const TuneOptions& options) {
  Compilers compilers(options.workers);
  Gpu gpu(compilers, options.device);
  return save_profile(options.store, measure_profile(gpu));
}

}  // namespace rooftune
