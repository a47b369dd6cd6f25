#include "tuner/tuning/staleness.h"

#include "tuner/output/phrases.h"
#include "tuner/store/recording.h"
#include "tuner/support/log.h"
#include "tuner/tuning/other_sizes.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// The build that will settle a winner whose fingerprint has changed.
struct Doubt {
  std::string title;
  std::string code_digest;
  Compilers::Ticket ticket = 0;
};

struct Judged {
  Entry entry;
  std::vector<Doubt> doubts;
  std::optional<Doubt> about_default;
};

void warn(Result& result, std::string warning) {
  log_warning(formatted("{}: {}", subject_text(result.subject), warning));
  result.warnings.push_back(std::move(warning));
}

/// An edit can change a winner's launches at other sizes without touching those at its own.
void withdraw_from_changed_sizes(Trial& winner, const Assignment& configuration, const Job& job, Result& result) {
  if (!winner.serves_other_sizes || result.subject.spec_digest == job.loaded().digest) return;
  if (launches_digest(at_other_sizes(job, configuration), configuration) == winner.other_sizes_digest) return;
  winner.serves_other_sizes = false;
  warn(result,
       "The spec's launches or conditions have changed at other sizes, so the winner serves only its own until it is "
       "tuned again.");
}

void compare_winner(Trial& winner, const std::string& title, const Job& job, Compilers& compilers, Judged& judged) {
  const std::optional<Point> point = job.space().find(winner.configuration);
  if (!point) {
    judged.entry.stale_reason = title + " is no longer in the space";
    return;
  }
  const Assignment configuration = job.space().configuration(*point);
  Build build = job.build_for(configuration);
  if (fingerprint(build) != winner.fingerprint) {
    judged.doubts.push_back({title, winner.code_digest, compilers.submit(std::move(build))});
  }
  withdraw_from_changed_sizes(winner, configuration, job, judged.entry.result);
}

void compare_with_spec(const Job& job, Compilers& compilers, Judged& judged) {
  Entry& entry = judged.entry;
  Result& result = entry.result;
  if (!result.winner || job.task().problem.fields != result.subject.fields) {
    entry.stale_reason = result.winner ? "the problem's fields have changed" : "no configuration was correct";
    return;
  }
  compare_winner(*result.winner, "the winner", job, compilers, judged);
  if (!entry.stale_reason.empty()) return;
  if (result.default_layout_winner) {
    compare_winner(*result.default_layout_winner, "the winner in the default's layout", job, compilers, judged);
  }
  if (!judged.doubts.empty() && result.baseline && result.baseline->outcome == Outcome::correct) {
    judged.about_default = {"the default", result.baseline->code_digest,
                            compilers.submit(job.build_for(job.baseline()))};
  }
  if (workload_digest(job) != result.subject.workload_fingerprint &&
      workload_code_digest(job, compilers) != result.subject.workload_code_digest) {
    entry.stale_reason = "the data, reference or tolerances that it was checked against have changed";
  }
  result.subject.work = compulsory_work(job.task());
  result.bound = bound(result.subject.work, entry.profile, result.subject.cache);
}

std::string advice_if_moved(const Subject& subject) {
  std::error_code missing;
  if (is_identifier(subject.spec) || std::filesystem::exists(subject.spec, missing)) return "";
  return formatted(" (name the spec where it is now, or delete winners/{}.json from the store)", subject.kernel);
}

std::optional<Judged> start_judging(Entry entry, Catalog& catalog, Compilers& compilers) {
  Judged judged{.entry = std::move(entry)};
  const Subject& subject = judged.entry.result.subject;
  if (is_foreign(subject)) return judged;
  try {
    const std::optional<Job> job = job_of(judged.entry, catalog);
    if (!job) {
      log_note(formatted("{} no longer has the problem {}, so its stored result is left out",
                         catalog.load(subject.spec).spec.label, subject.problem));
      return std::nullopt;
    }
    compare_with_spec(*job, compilers, judged);
  } catch (const InputError& error) {
    judged.entry.stale_reason = error.what() + advice_if_moved(subject);
  }
  return judged;
}

std::optional<std::string> change_in(const Doubt& doubt, Compilers& compilers) {
  const Built built = compilers.take(doubt.ticket);
  if (!built.executable) return formatted("{} no longer compiles: {}", doubt.title, built.error);
  if (built.executable->code_digest == doubt.code_digest) return std::nullopt;
  return formatted("the source, spec or flags of {} have changed, and so has its machine code or launch", doubt.title);
}

Entry finish_judging(Judged judged, Compilers& compilers) {
  std::vector<std::string> reasons;
  for (const Doubt& doubt : judged.doubts) {
    if (auto reason = change_in(doubt, compilers)) reasons.push_back(std::move(*reason));
  }
  if (!reasons.empty()) judged.entry.stale_reason = reasons.front();
  const auto in_default = judged.about_default ? change_in(*judged.about_default, compilers) : std::nullopt;
  if (in_default && judged.entry.stale_reason.empty()) {
    warn(judged.entry.result, "The header's fallback is unverified until a tune or `check --measure`: " + *in_default);
  }
  return std::move(judged.entry);
}

}  // namespace

std::optional<Job> job_of(const Entry& entry, Catalog& catalog) {
  const LoadedSpec& loaded = catalog.load(entry.result.subject.spec);
  Selection selection;
  try {
    selection = select_all({&loaded}, {problem_option(entry.result.subject)}).front();
  } catch (const InputError&) {
    return std::nullopt;
  }
  return Job(selection, entry.profile.device);
}

std::vector<Entry> judge_staleness(std::vector<Entry> entries, Catalog& catalog, Compilers& compilers) {
  // All the builds start before any is waited for.
  std::vector<Judged> started;
  for (Entry& entry : entries) {
    if (auto judged = start_judging(std::move(entry), catalog, compilers)) started.push_back(std::move(*judged));
  }
  entries.clear();
  for (Judged& judged : started) entries.push_back(finish_judging(std::move(judged), compilers));
  return entries;
}

bool is_current(const RunnerUp& runner, const Entry& entry, const Job& job, Compilers& compilers) {
  const auto build_of = [&](const Assignment& configuration) {
    return job.build_for(job.space().configuration(job.space().find(configuration).value()));
  };
  const Trial& winner = entry.result.winner.value();
  const bool nothing_was_edited = entry.result.subject.spec_digest == job.loaded().digest &&
                                  fingerprint(build_of(winner.configuration)) == winner.fingerprint;
  if (nothing_was_edited) return true;
  const Built built = compilers.take(compilers.submit(build_of(runner.configuration)));
  return built.executable && !runner.code_digest.empty() &&
         built.executable->code_digest.starts_with(runner.code_digest);
}

}  // namespace rooftune
