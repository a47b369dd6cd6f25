#include "tuner/tuning/agenda.h"

#include <future>

#include "tuner/tuning/campaign.h"
#include "tuner/tuning/examiner.h"
#include "tuner/tuning/preflight.h"
#include "tuner/tuning/search.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// Winners are stored by their kernel's name, so another spec of that name would replace them.
void check_name_is_free(const std::vector<Result>& results, const LoadedSpec& loaded) {
  for (const Result& stored : results) {
    const std::string& owner = stored.subject.spec;
    std::error_code missing;
    if (owner == loaded.location || std::filesystem::equivalent(owner, loaded.location, missing)) continue;
    if (!is_identifier(owner) && !std::filesystem::exists(owner, missing)) continue;  // The spec has moved.
    throw InputError("{}: name: the store's \"{}\" belongs to {} (rename this kernel, or use another --store)",
                     loaded.spec.label, loaded.spec.name, is_identifier(owner) ? "the built-in kernel" : owner);
  }
}

bool has_same_workload(const Upcoming& problem) {
  return problem.stored && problem.stored->subject.workload_fingerprint == problem.subject.workload_fingerprint;
}

/// Whether the stored result shows that this spec, with these sources and this compiler, has none of a spec's faults.
bool is_proven(const Upcoming& problem) {
  if (!problem.stored || !has_same_workload(problem) || !problem.stored->baseline) return false;
  const Subject& earlier = problem.stored->subject;
  return earlier.spec_digest == problem.subject.spec_digest && earlier.compiler == problem.subject.compiler &&
         problem.stored->baseline->fingerprint == fingerprint(problem.job->build_for(problem.job->baseline()));
}

History recall_history(Upcoming& problem, const Shelf& shelf, const std::string& compiler, bool retries) {
  const Subject& subject = problem.subject;
  History history(*problem.job,
                  {.workload = subject.workload_fingerprint, .compiler = compiler, .cache = subject.cache},
                  problem.journal.emplace(shelf, subject.kernel, subject.problem), retries);
  history.recall();
  return history;
}

}  // namespace

Agenda make_agenda(const std::vector<Job>& jobs, const std::optional<Shelf>& shelf, CacheMode cache,
                   Compilers& compilers) {
  std::map<const LoadedSpec*, std::vector<Result>> stored;
  Agenda agenda;
  for (const Job& job : jobs) {
    const auto [results, is_new] = stored.try_emplace(&job.loaded());
    if (shelf && is_new) {
      results->second = load_results(*shelf, job.spec().name);
      check_name_is_free(results->second, job.loaded());
    }
    Subject subject = job.subject(cache, compilers.version(job.spec().compiler));
    subject.workload_fingerprint = workload_digest(job);
    agenda.push_back({.job = &job, .subject = subject, .stored = result_among(results->second, subject)});
  }
  return agenda;
}

void check_specs(Agenda& agenda, Compilers& compilers, Gpu& gpu) {
  std::vector<const Job*> unproven;
  for (const Upcoming& problem : agenda) {
    if (!is_proven(problem)) unproven.push_back(problem.job);
  }
  check_builds(unproven, compilers);
  for (auto& [job, subject, stored, journal, orders] : agenda) {
    const bool is_new = std::ranges::count(unproven, job) > 0;
    subject.workload_code_digest =
        is_new ? workload_code_digest(*job, compilers) : stored.value().subject.workload_code_digest;
  }
  // A reference that fails on the GPU is a bad spec too.
  for (const Upcoming& problem : agenda) {
    if (has_same_workload(problem)) continue;
    try {
      Examiner(*problem.job, problem.subject.cache, compilers, gpu).load(sweep_seed);
    } catch (const OutOfMemory&) {
      continue;  // That stops only this problem, in its turn.
    }
  }
}

void open_orders(Agenda& agenda, const Shelf& shelf, const TuneOptions& options, Compilers& compilers) {
  // Reading the journals is much of the work of a repeat.
  std::vector<std::future<History>> histories;
  for (Upcoming& problem : agenda) {
    const std::string& compiler = compilers.info(problem.job->spec().compiler).library;
    histories.push_back(std::async(recall_history, std::ref(problem), std::cref(shelf), compiler, options.retries));
  }
  std::deque<Orders*> swept;
  bool is_certain = true;
  for (auto history = histories.begin(); auto& [job, subject, stored, journal, orders] : agenda) {
    orders.emplace(history++->get(), compilers);
    if (stored && stored->winner) orders->spare(stored->winner->configuration);
    is_certain = is_certain && sweeps_whole(options.search, subject, job->space(), job->spec().budget);
    if (is_certain) swept.push_back(&*orders);
  }
  compilers.set_work_ahead([swept]() mutable {
    while (!swept.empty() && !swept.front()->place_ahead()) swept.pop_front();
    return !swept.empty();
  });
}

}  // namespace rooftune
