#include "tuner/tuning/reverify.h"

#include "tuner/output/phrases.h"
#include "tuner/support/errors.h"
#include "tuner/tuning/live_evaluator.h"
#include "tuner/tuning/other_sizes.h"

namespace rooftune {
namespace {

Trial verified(const Job& job, const Assignment& configuration, Compilers& compilers, Gpu& gpu) {
  Built built = compilers.take(compilers.submit(job.build_for(configuration)));
  Trial trial = trial_of(job, built, configuration, "");
  if (!built.executable) return trial;
  Examiner examiner(job, CacheMode::cold, compilers, gpu);
  examiner.verify_only();
  try {
    return examiner.examine({.trial = std::move(trial), .executable = std::move(*built.executable)});
  } catch (const InputError& error) {
    return {.outcome = Outcome::launch_failed, .detail = error.what()};  // The reference, or the default in its place.
  }
}

std::optional<Judgement> first_failure(const std::vector<Job>& jobs, const Assignment& configuration,
                                       std::string_view title, Compilers& compilers, Gpu& gpu) {
  for (const Job& job : jobs) {
    const Trial trial = verified(job, configuration, compilers, gpu);
    if (trial.outcome == Outcome::correct) continue;
    return Judgement{.change = trial.is_transient ? Change::inconclusive : Change::wrong,
                     .reason = formatted("{} fails: {}", title, failure_text(trial)),
                     .failed = FailedRun{job.subject(CacheMode::cold, ""), configuration}};
  }
  return std::nullopt;
}

bool default_was_edited(const Job& job, const Result& result, Compilers& compilers) {
  if (!result.baseline || result.baseline->outcome != Outcome::correct) return false;
  Build build = job.build_for(job.baseline());
  if (fingerprint(build) == result.baseline->fingerprint) return false;
  const Built built = compilers.take(compilers.submit(std::move(build)));
  return !built.executable || built.executable->code_digest != result.baseline->code_digest;
}

}  // namespace

std::optional<Judgement> reverify(const Job& job, const Result& result, const std::optional<Assignment>& stale_winner,
                                  Compilers& compilers, Gpu& gpu) {
  const auto other_sizes = [&](const Assignment& configuration) {
    return result.winner.value().serves_other_sizes ? at_other_sizes(job, configuration) : std::vector<Job>();
  };
  if (stale_winner) {
    auto failure = first_failure(other_sizes(*stale_winner), *stale_winner, "at another size it", compilers, gpu);
    if (failure || *stale_winner == job.baseline()) return failure;
  }
  if (!default_was_edited(job, result, compilers)) return std::nullopt;
  std::vector<Job> jobs = other_sizes(job.baseline());
  jobs.insert(jobs.begin(), job);
  return first_failure(jobs, job.baseline(), "the default", compilers, gpu);
}

}  // namespace rooftune
