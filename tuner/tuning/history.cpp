#include "tuner/tuning/history.h"

#include <future>
#include <set>
#include <thread>

#include "tuner/store/document.h"
#include "tuner/store/records_json.h"
#include "tuner/support/hash.h"
#include "tuner/support/interrupt.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// Raised whenever planning, verification, timing or a digest changes, so that older journals are not compared with new
/// trials.
constexpr std::string_view method_version = "3";

constexpr std::size_t lines_worth_a_thread = 2000;
constexpr std::size_t most_threads = 8;

/// For a trial or a glance. Of the failed compiles, only those that were given up have a warning.
template <class Record>
bool deserves_retry(const Record& record) {
  return record.outcome == Outcome::faulted || record.outcome == Outcome::timed_out || record.card_was_shared ||
         (record.outcome == Outcome::compile_failed && !record.warnings.empty());
}

/// The default's fingerprint stands for the sources and the flags.
std::uint64_t hash_of_spec(const Job& job, const std::string& conditions) {
  return hash_of(digest({conditions, job.loaded().digest, fingerprint(job.build_for(job.baseline())),
                         json_line(job.task().problem.fields), json_line(device_facts(job.task().device))}));
}

/// Times are comparable only within the group that was timed together.
std::vector<std::string> keys_in_final(const std::vector<Trial>& finalists, const std::string& conditions) {
  std::set<std::string> codes;
  for (const Trial& trial : finalists) codes.insert(trial.code_digest);
  const std::string group = join({codes.begin(), codes.end()}, " ");
  std::vector<std::string> keys(finalists.size());
  std::ranges::transform(finalists, keys.begin(),
                         [&](const Trial& trial) { return digest({conditions, group, trial.fingerprint}); });
  return keys;
}

}  // namespace

History::History(const Job& job, const Conditions& conditions, Journal& journal, bool retries)
    : job_(&job),
      conditions_(conditions),
      journal_(&journal),
      retries_(retries),
      conditions_digest_(digest({method_version, conditions.workload, conditions.compiler, name_of(conditions.cache),
                                 formatted("{}", job.spec().timeout_seconds.value_or(0))})),
      spec_hash_(hash_of_spec(job, conditions_digest_)),
      points_(job.space()) {}

History History::for_other(const Job& job) const {
  Conditions conditions = conditions_;
  conditions.workload = workload_digest(job);
  return {job, conditions, *journal_, retries_};
}

std::string History::key_for(std::string_view identity) const { return digest({conditions_digest_, identity}); }

std::string History::tag_for(const Point& point) const { return formatted("{:x}", hash_of(point, spec_hash_)); }

std::function<Trial()> History::rereading(Journal::Offset offset) const {
  return [journal = journal_, offset] { return journal->trial_at(offset); };
}

void History::note_code(std::uint64_t code, Journal::Offset offset) {
  if (code != 0 && codes_.add(code).second) code_offsets_.push_back(offset);
}

/// A tag shows that nothing has been edited since. Only without that is the trial planned again, which is slow.
std::optional<Point> History::point_if_current(const Glance& glance) const {
  std::optional<Point> point = points_.find(glance);
  if (!point || glance.tag == tag_for(*point)) return point;
  if (glance.key != key_for(glance.fingerprint) || !job_->space().contains(*point)) return std::nullopt;
  check_interrupt();
  if (fingerprint(job_->build_for(job_->space().configuration(*point))) != glance.fingerprint) return std::nullopt;
  return point;
}

/// What one thread finds.
struct History::Part {
  std::vector<std::pair<Brief, Journal::Offset>> trials;
  std::map<std::uint64_t, Trial> failures;  ///< by machine code
};

History::Part History::recall_part(std::size_t part, std::size_t parts) const {
  Part found;
  found.trials.reserve(2 * journal_->size() / parts);  // Room that is never touched takes no memory.
  const auto take = [&](const Glance& glance, Journal::Offset offset) {
    if (retries_ && deserves_retry(glance)) return;
    if (!glance.seconds && glance.key == key_for(glance.code_digest)) {
      found.failures[code_of(glance.code_digest)] = journal_->trial_at(offset);
    } else if (std::optional<Point> point = point_if_current(glance)) {
      found.trials.emplace_back(brief_of(glance, std::move(*point), job_->space(), rereading(offset)), offset);
    }
  };
  journal_->for_each(take, part, parts);
  return found;
}

void History::recall() {
  const std::size_t threads = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_threads);
  std::vector<std::future<Part>> parts(std::min(threads, 1 + (journal_->size() / lines_worth_a_thread)));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    parts[part] = std::async(part == 0 ? std::launch::deferred : std::launch::async, &History::recall_part, this, part,
                             parts.size());
  }
  std::map<std::uint64_t, Trial> failures;
  recalled_.reserve(journal_->size());
  for (std::future<Part>& coming : parts) {
    Part part = coming.get();
    failures.merge(part.failures);
    for (auto& [trial, offset] : part.trials) {
      note_code(trial.code, offset);
      if (recalled_points_.add(hash_of(trial.point)).second) recalled_.push_back(std::move(trial));
    }
  }
  for (Brief& brief : recalled_) {
    const auto failure = failures.find(brief.code);
    if (failure != failures.end()) brief = brief_of(as_twin_of(brief.whole(), failure->second), job_->space());
  }
  for (Trial& trial : first_trials(those_of(recalled_, &Brief::seconds), 1, Faster(job_->space()))) {
    fastest_recalled_ = std::move(trial);
  }
}

bool History::has_recalled(const Point& point) const { return recalled_points_.contains(hash_of(point)); }

std::optional<Trial> History::find(const std::string& key) const {
  std::optional<Trial> trial = journal_->find(key);
  if (trial && retries_ && deserves_retry(*trial) && journal_->is_from_earlier_run(key)) trial.reset();
  return trial;
}

std::optional<Trial> History::trial_of(const std::string& fingerprint) const { return find(key_for(fingerprint)); }

std::optional<Trial> History::failure_of(const std::string& code_digest) const {
  std::optional<Trial> trial = find(key_for(code_digest));
  if (trial && trial->timing) trial.reset();
  return trial;
}

std::optional<Trial> History::twin_for(const Trial& own) const {
  const std::optional<std::size_t> number = codes_.find(code_of(own.code_digest));
  if (!number) return std::nullopt;
  return as_twin_of(own, journal_->trial_at(code_offsets_[*number]));
}

Finished History::settle(Trial trial, bool was_measured) {
  std::function<Trial()> reread;
  if (was_measured && !trial.is_transient) {
    const std::string tag = tag_for(job_->space().find(trial.configuration).value());
    const Journal::Offset offset = journal_->append(key_for(trial.fingerprint), trial, tag);
    note_code(code_of(trial.code_digest), offset);
    reread = rereading(offset);
  }
  if (const std::optional<Trial> failure = failure_of(trial.code_digest)) {
    return {.trial = as_twin_of(trial, *failure), .was_measured = was_measured};
  }
  return {.trial = std::move(trial), .was_measured = was_measured, .reread = std::move(reread)};
}

std::optional<std::vector<Trial>> History::final_of(const std::vector<Trial>& finalists) const {
  std::vector<Trial> trials;
  std::set<std::string> finals;
  for (const std::string& key : keys_in_final(finalists, conditions_digest_)) {
    std::optional<JournalEntry> entry = journal_->entry(key);
    if (!entry) return std::nullopt;
    finals.insert(entry->tag);
    trials.push_back(std::move(entry->trial));
  }
  // A kill, a second writer or a merge can leave lines from two finals.
  return finals.size() == 1 ? std::optional(std::move(trials)) : std::nullopt;
}

void History::keep_final(const std::vector<Trial>& confirmed) {
  const std::vector<std::string> keys = keys_in_final(confirmed, conditions_digest_);
  const std::string tag = digest({json_line(confirmed)});
  for (std::size_t index = 0; index < confirmed.size(); ++index) {
    const Trial& trial = confirmed[index];
    if (trial.is_transient) continue;
    // A failure counts against the machine code, so that a race gets no second chance under another configuration.
    // Only a retry can pass after that, and it lifts the failure.
    const std::string code_key = key_for(trial.code_digest);
    const std::optional<Trial> earlier = journal_->find(code_key);
    if (!trial.timing || (earlier && !earlier->timing)) journal_->append(code_key, trial);
    if (trial.timing && !trial.card_was_shared) journal_->append(keys[index], trial, tag);
  }
}

std::string History::other_sizes_key(const Trial& winner) const {
  return key_for(formatted("{} at other sizes of {:x}", winner.fingerprint, spec_hash_));
}

std::optional<std::string> History::other_sizes_of(const Trial& winner) const {
  const std::optional<Trial> passed = find(other_sizes_key(winner));
  return passed ? std::optional(passed->other_sizes_digest) : std::nullopt;
}

void History::keep_other_sizes(const Trial& winner) { journal_->append(other_sizes_key(winner), winner); }

}  // namespace rooftune
