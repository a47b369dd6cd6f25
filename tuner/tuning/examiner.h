// Measures a job's executables on a GPU, and scores the samples.
#pragma once

#include "tuner/tuning/gpu.h"
#include "tuner/tuning/job.h"

namespace rooftune {

struct Candidate {
  Trial trial;
  Executable executable;
};

/// The trial of a candidate whose launches exceed a limit of the device.
std::optional<Trial> refusal(const Candidate& candidate, const Device& device);

class Examiner {
 public:
  /// The arguments must outlive it. Nothing reaches the GPU until something is measured.
  Examiner(const Job& job, CacheMode cache, Compilers& compilers, Gpu& gpu)
      : job_(&job), cache_(cache), compilers_(&compilers), gpu_(&gpu) {}

  /// Puts the data of a seed on the GPU, unless it is there.
  void load(std::uint64_t seed);

  /// The candidate's trial, completed on the sweep's data.
  Trial examine(const Candidate& candidate);

  /// The same in two steps, between which the GPU works, for a candidate with no `refusal`.
  void start(Candidate candidate);
  Trial finish();

  /// Shuffled rounds on fresh data. Each round verifies again; a time is the median of the rounds.
  std::vector<Trial> confirm(const std::vector<Candidate>& finalists);

  /// Lets a trial, wherever it came from, set the deadline and what counts as a clear loser.
  void note(const Trial& trial);

  /// For trials whose times do not matter: each is verified in full, and timed as briefly as a clear loser.
  void verify_only() { best_seconds_ = 0; }

 private:
  void start_measuring(Candidate candidate, std::optional<double> loser_seconds);

  const Job* job_;
  CacheMode cache_;
  Compilers* compilers_;
  Gpu* gpu_;
  Trial started_;
  std::optional<std::uint64_t> loaded_seed_;
  std::vector<std::string> data_names_;
  std::vector<std::string> warnings_;
  std::optional<double> first_seconds_;
  std::optional<double> best_seconds_;
};

}  // namespace rooftune
