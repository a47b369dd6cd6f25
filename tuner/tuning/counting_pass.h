// The counting pass, as the supervisor drives it: build with probes, run once, and interpret the counters.
#pragma once

#include "tuner/tuning/gpu.h"
#include "tuner/tuning/job.h"

namespace rooftune {

/// Raised whenever the pass counts otherwise, so that stored counts are made again.
constexpr int counting_method = 1;

/// The pass over some trials of one job. Their probes can take seconds to assemble, so they are ordered well before
/// they are run.
class CountingPass {
 public:
  /// Orders a build for each trial that ran to its end and has no counts. The arguments must outlive it.
  CountingPass(const Job& job, const std::vector<Trial*>& trials, Compilers& compilers);

  /// Gives those trials their counts, and returns how many runs that took. Whatever goes wrong is noted in the counts,
  /// and changes nothing else.
  std::size_t run(CacheMode cache, Gpu& gpu);

 private:
  struct Ordered {
    std::vector<Trial*> trials;  ///< of one configuration, such as a winner that is also the default
    Compilers::Ticket ticket = 0;
  };

  const Job* job_;
  Compilers* compilers_;
  std::vector<Ordered> ordered_;
};

}  // namespace rooftune
