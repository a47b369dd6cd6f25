// What a journal knows of one job: the trials that still hold, by configuration and by machine code, and the finals.
#pragma once

#include "tuner/store/journal.h"
#include "tuner/tuning/evaluator.h"
#include "tuner/tuning/job.h"
#include "tuner/tuning/point_finder.h"

namespace rooftune {

class History {
 public:
  /// What decides a trial, apart from its own build.
  struct Conditions {
    std::string workload;  ///< the job's `workload_digest`
    std::string compiler;  ///< its library
    CacheMode cache = CacheMode::cold;
  };

  /// The job and the journal must outlive it. With `retries`, it does not know the trials of earlier runs that faulted,
  /// hung, were given up by the compiler or shared their card.
  History(const Job& job, const Conditions& conditions, Journal& journal, bool retries);

  [[nodiscard]] const Job& job() const { return *job_; }
  [[nodiscard]] CacheMode cache() const { return conditions_.cache; }

  /// That of the same kernel at another size, in the same journal.
  [[nodiscard]] History for_other(const Job& job) const;

  /// Finds the trials of earlier runs. It uses only the job and the journal, so it may have its own thread.
  void recall();

  /// Gives those away, in the order that they finished.
  Briefs take_recalled() { return std::move(recalled_); }
  [[nodiscard]] bool has_recalled(const Point& point) const;
  [[nodiscard]] const std::optional<Trial>& fastest_recalled() const { return fastest_recalled_; }

  /// The trial of a build.
  [[nodiscard]] std::optional<Trial> trial_of(const std::string& fingerprint) const;

  /// What `own` comes to, if a trial that was recalled or settled has the same machine code.
  [[nodiscard]] std::optional<Trial> twin_for(const Trial& own) const;

  /// Journals a trial that was measured. A trial whose machine code has failed in a final takes that outcome.
  Finished settle(Trial trial, bool was_measured);

  /// How these finalists came out of a final with each other.
  [[nodiscard]] std::optional<std::vector<Trial>> final_of(const std::vector<Trial>& finalists) const;
  void keep_final(const std::vector<Trial>& confirmed);

  /// The `other_sizes_digest` of a winner that has passed at other sizes, if nothing has been edited since. Planning
  /// those sizes to look up their trials would be half the work of a repeat.
  [[nodiscard]] std::optional<std::string> other_sizes_of(const Trial& winner) const;
  void keep_other_sizes(const Trial& winner);

 private:
  struct Part;

  [[nodiscard]] Part recall_part(std::size_t part, std::size_t parts) const;

  /// Where the journal has the trial of a fingerprint, or the failure of some machine code.
  [[nodiscard]] std::string key_for(std::string_view identity) const;
  [[nodiscard]] std::string other_sizes_key(const Trial& winner) const;
  [[nodiscard]] std::string tag_for(const Point& point) const;
  [[nodiscard]] std::optional<Point> point_if_current(const Glance& glance) const;
  [[nodiscard]] std::optional<Trial> find(const std::string& key) const;
  [[nodiscard]] std::optional<Trial> failure_of(const std::string& code_digest) const;
  [[nodiscard]] std::function<Trial()> rereading(Journal::Offset offset) const;
  void note_code(std::uint64_t code, Journal::Offset offset);

  const Job* job_;
  Conditions conditions_;
  Journal* journal_;
  bool retries_;
  std::string conditions_digest_;
  std::uint64_t spec_hash_;  ///< of all that the job's plans come from
  PointFinder points_;
  Briefs recalled_;
  HashIndex recalled_points_;
  std::optional<Trial> fastest_recalled_;
  HashIndex codes_;
  std::vector<Journal::Offset> code_offsets_;  ///< by the code's number: the first trial that had it
};

}  // namespace rooftune
