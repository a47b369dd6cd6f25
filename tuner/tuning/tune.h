// What `tune`, `run` and `calibrate` do.
#pragma once

#include "tuner/output/report.h"
#include "tuner/store/store.h"
#include "tuner/tuning/cards.h"
#include "tuner/tuning/compilers.h"
#include "tuner/tuning/loop.h"

namespace rooftune {

struct TuneOptions {
  std::vector<std::string> kernels;   ///< built-ins' names or specs' paths; every built-in if empty
  std::vector<std::string> problems;  ///< as `--problem` takes them
  Path store;
  CardChoice cards;
  bool retries = false;  ///< whether what faulted, hung or was timed on a shared card is measured again
  CacheMode cache = CacheMode::cold;
  SearchOptions search;  ///< its budget is shared by all the problems
  WorkerOptions workers;
  double pace = 0;                  ///< a replayed trial takes this multiple of its recorded time
  Path recording;                   ///< where to write this run's trials, if anywhere
  std::vector<Path> priors;         ///< recordings that the search may learn from
  std::size_t counted_samples = 0;  ///< trials to count for each problem, beside the default and the winner
};

/// Tunes on each chosen model of GPU in turn, and stores each winner as it is found.
std::vector<Entry> tune(const TuneOptions& options);

/// The same search over a recording's configurations. Its winners are stored apart from measured ones.
std::vector<Entry> replay(const Path& file, const TuneOptions& options);

struct Run {
  Subject subject;
  Trial trial;
  Bound bound;
  Profile profile;
  std::string compiler_log;  ///< if it did not compile
};

/// Examines and confirms one configuration of the first selected problem, as a tune would. Stores nothing.
Run run_configuration(const TuneOptions& options, const std::vector<std::string>& settings);

/// Measures a GPU's roofs and stores them.
Shelf calibrate(const TuneOptions& options);

}  // namespace rooftune
