#include "tuner/tuning/tune.h"

#include "tuner/output/phrases.h"
#include "tuner/support/log.h"
#include "tuner/tuning/agenda.h"
#include "tuner/tuning/campaign.h"
#include "tuner/tuning/counting_pass.h"
#include "tuner/tuning/live_evaluator.h"
#include "tuner/tuning/open_gpus.h"

namespace rooftune {
namespace {

void note_skipped(const std::vector<const LoadedSpec*>& kernels, const std::vector<Selection>& selections) {
  for (const LoadedSpec* loaded : kernels) {
    if (std::ranges::find(selections, loaded, &Selection::loaded) != selections.end()) continue;
    log_note(formatted("{}: skipped, since no --problem fits it (its problems: {})", loaded->spec.name,
                       join(names_in(loaded->spec.problems), ", ")));
  }
}

std::set<std::string> knobs_of(const std::vector<Selection>& selections) {
  std::set<std::string> knobs;
  for (const Selection& selection : selections) {
    for (const Knob& knob : selection.loaded->spec.knobs) knobs.insert(knob.name);
  }
  return knobs;
}

Profile measure_profile(Gpu& gpu) {
  log_note(formatted("measuring the roofs of the {}", gpu.device().name));
  Profile profile = gpu.calibrate();
  if (was_calibrated_under_load(profile)) log_warning("another program used the GPU, so these roofs may be too low");
  return profile;
}

void tune_if_it_fits(Upcoming& problem, Evaluator& evaluator, Campaign& campaign) {
  try {
    campaign.tune(problem.subject, problem.job->space(), evaluator, problem.job->spec().budget);
  } catch (const OutOfMemory& error) {
    evaluator.abandon();
    problem.orders.value().give_up();
    campaign.pass_over(problem.subject,
                       formatted("The problem does not fit on this GPU, and was not tuned: {}.", error.what()));
  }
}

void count_results(Campaign& campaign, std::vector<CountingPass>& passes, CacheMode cache, Gpu& gpu) {
  const Stopwatch stopwatch;
  std::size_t counted = 0;
  for (std::size_t problem = 0; problem < passes.size(); ++problem) {
    const std::size_t trials = passes[problem].run(cache, gpu);
    if (trials == 0) continue;
    campaign.store_counts(problem);
    counted += trials;
    log_note(formatted("counted {} trials in {:.1f} s ({} of {} problems)", counted, stopwatch.seconds(), problem + 1,
                       passes.size()));
  }
}

std::vector<Entry> tune_model(const std::vector<Selection>& selections, std::span<const Recording> priors,
                              const TuneOptions& options, Compilers& compilers, std::span<Gpu> gpus) {
  Gpu& gpu = gpus.front();
  std::optional<Shelf> shelf = find_shelf(options.store, gpu.device(), Origin::measured);
  if (shelf) check_shelf_writable(*shelf);
  const bool calibrates = !shelf || was_calibrated_under_load(shelf->profile);
  if (calibrates) gpu.expect_calibration();
  std::vector<Job> jobs;
  jobs.reserve(selections.size());
  for (const Selection& selection : selections) jobs.emplace_back(selection, gpu.device());
  Agenda problems = make_agenda(jobs, shelf, options.cache, compilers);
  if (!calibrates) open_orders(problems, *shelf, options, compilers);
  // Checking overlaps with the first search, unless it must precede the calibration or would use up a budget.
  const bool checks_first = calibrates || options.search.budget_seconds;
  if (checks_first) check_specs(problems, compilers, gpu);
  if (calibrates) {
    shelf = save_profile(options.store, measure_profile(gpu));
    open_orders(problems, *shelf, options, compilers);
  }

  Campaign campaign(*shelf, options, jobs.size(), priors);
  std::vector<CountingPass> passes;
  for (Upcoming& problem : problems) {
    LiveEvaluator evaluator(problem.orders.value(), compilers, gpus);
    if (!checks_first && &problem == &problems.front())
      evaluator.begin_with([&] { check_specs(problems, compilers, gpu); });
    tune_if_it_fits(problem, evaluator, campaign);
    passes.emplace_back(*problem.job, campaign.trials_to_count(), compilers);
  }
  compilers.set_work_ahead(nullptr);
  count_results(campaign, passes, options.cache, gpu);
  return campaign.finish();
}

}  // namespace

std::vector<Entry> tune(const TuneOptions& options) {
  check_store_writable(options.store);
  if (!options.recording.empty()) check_writable(options.recording);
  Catalog catalog;
  const std::vector<const LoadedSpec*> kernels = catalog.load_all(options.kernels);
  const std::vector<Selection> selections = select_all(kernels, options.problems);
  note_skipped(kernels, selections);
  const std::vector<Recording> priors = read_priors(options.priors, knobs_of(selections));
  Compilers compilers(options.workers);
  std::vector<std::vector<Gpu>> models = open_gpus(compilers, options.cards);
  if (models.size() > 1 && !options.recording.empty())
    throw InputError("--t4: a recording holds one model of GPU, and there are {} (name one with --device)",
                     models.size());

  std::vector<Entry> entries;
  for (std::vector<Gpu>& gpus : models) {
    TuneOptions own = options;
    if (own.search.budget_seconds) *own.search.budget_seconds /= static_cast<double>(models.size());
    if (names_several(options.cards) || compilers.sites().size() > 1) {
      own.cards.devices = gpus.front().device().name;  // for the commands that it suggests
      log_note(formatted("tuning on {} of the {}", counted(gpus.size(), "card"), own.cards.devices));
    }
    std::ranges::move(tune_model(selections, priors, own, compilers, gpus), std::back_inserter(entries));
    gpus.clear();
  }
  return entries;
}

Run run_configuration(const TuneOptions& options, const std::vector<std::string>& settings) {
  Catalog catalog;
  const Selection selection = select_all(catalog.load_all(options.kernels), options.problems).front();
  Compilers compilers(options.workers);
  Gpu gpu = open_gpu(compilers, options.cards);
  const Job job(selection, gpu.device());
  const Assignment configuration = job.space().configuration(job.space().with_settings(settings));
  const Build build = job.build_for(configuration);
  Built built = compilers.take(compilers.submit(build));
  if (built.spec_at_fault) throw InputError("{}: {}", job.spec().label, built.error);

  std::optional<Shelf> shelf = find_shelf(options.store, gpu.device(), Origin::measured);
  if (!shelf) shelf = find_shelf(installed_store(), gpu.device(), Origin::measured);
  Run run{.subject = job.subject(options.cache, compilers.version(job.spec().compiler)),
          .trial = trial_of(job, built, configuration, fingerprint(build)),
          .compiler_log = built.log};
  run.profile = shelf ? shelf->profile : measure_profile(gpu);
  run.bound = bound(run.subject.work, run.profile, options.cache);
  if (!built.executable) return run;

  Examiner examiner(job, options.cache, compilers, gpu);
  const Candidate candidate{.trial = run.trial, .executable = std::move(*built.executable)};
  run.trial = examiner.examine(candidate);
  examiner.note(run.trial);
  if (run.trial.timing) run.trial = examiner.confirm({candidate}).front();
  CountingPass(job, {&run.trial}, compilers).run(options.cache, gpu);
  return run;
}

Shelf calibrate(const TuneOptions& options) {
  check_store_writable(options.store);
  Compilers compilers(options.workers);
  Gpu gpu = open_gpu(compilers, options.cards);
  const std::optional<Shelf> stored = find_shelf(options.store, gpu.device(), Origin::measured);
  if (stored) check_shelf_writable(*stored);
  const Profile profile = measure_profile(gpu);
  if (was_calibrated_under_load(profile) && stored && !was_calibrated_under_load(stored->profile))
    throw EnvironmentError("the stored roofs stay as they are (calibrate again once the GPU is free)");
  return save_profile(options.store, profile);
}

}  // namespace rooftune
