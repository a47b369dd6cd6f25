// What tuning produces: trials, and the result for each problem.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/counts.h"
#include "models/roofline.h"
#include "models/statistics.h"
#include "tuner/support/scalar.h"

namespace rooftune {

enum class Outcome : std::uint8_t {
  correct,
  compile_failed,
  launch_failed,
  faulted,
  timed_out,
  wrong_answer,
  out_of_bounds,  ///< it wrote outside its outputs
};
constexpr auto enum_names(Outcome /*tag*/) {
  return std::array{"correct",   "compile_failed", "launch_failed", "faulted",
                    "timed_out", "wrong_answer",   "out_of_bounds"};
}

/// What happened to one configuration.
struct Trial {
  Assignment configuration;
  std::vector<std::string> idle_knobs;  ///< those whose `when` is false
  Outcome outcome = Outcome::correct;
  std::string detail;                          ///< one line on why it failed
  std::optional<Timing> timing;                ///< the score; only a correct trial has one
  std::map<std::string, double> data_seconds;  ///< by data set, if the spec names any
  bool is_transient = false;                   ///< the machine failed it, so it is worth trying again; never stored
  bool clock_dropped = false;
  bool card_was_shared = false;     ///< another program had work on the GPU while it was timed
  bool serves_other_sizes = false;  ///< a winner that also passed at odd and small sizes that meet its conditions
  bool changes_layout = false;      ///< an input or output is not laid out as in the default configuration
  int card = 0;                     ///< which of a search's cards timed it; finals are held on the first
  Resources resources;
  double compile_seconds = 0;
  std::string fingerprint;            ///< of its sources, flags and plan
  std::string code_digest;            ///< of its machine code and launches; empty if it did not compile
  std::string other_sizes_digest;     ///< of the launches at those other sizes
  std::string output_signature;       ///< equal for wrong answers that agree with each other
  std::vector<std::string> warnings;  ///< about the reference that it was checked against, or other sizes
  std::optional<Counts> counts;       ///< nothing if the counting pass was not run
};

/// The configuration without its idle knobs.
inline Assignment active_knobs(const Trial& trial) {
  Assignment active = trial.configuration;
  for (const std::string& knob : trial.idle_knobs) active.erase(knob);
  return active;
}

/// What a sweep was about, apart from its trials.
struct Subject {
  std::string kernel;
  std::string spec;  ///< a built-in's name, or the spec's path, which is absolute in memory and relative in files
  std::string problem;
  std::string overrides;  ///< the `--problem` option that made the problem, if it is not one of the spec's
  Assignment fields;
  Assignment baseline;  ///< the default configuration
  Work work;
  bool has_reference = false;  ///< if not, a winner only "agrees with the default"
  CacheMode cache = CacheMode::cold;
  std::string compiler;  ///< such as "NVRTC 13.0"
  std::vector<std::string> flags;
  std::string spec_digest;           ///< of the spec file's bytes
  std::string workload_fingerprint;  ///< of the data, reference and tolerances that trials are checked against
  std::string workload_code_digest;  ///< the same, with machine code in place of sources
  std::optional<std::uint64_t> valid_configurations;  ///< nothing if there are too many to count
  std::map<std::string, std::string> roles;           ///< by knob, for those that have one
  bool work_is_assumed = false;  ///< from a T1 file's sizes, which may be too large, so the floor bars no winner
};

/// The `--problem` option that selects it.
inline std::string problem_option(const Subject& subject) {
  return subject.overrides.empty() ? subject.problem : subject.overrides;
}

/// The best time of a sweep among the configurations with one value of a knob.
struct ValueTime {
  Scalar value;
  double seconds = 0;
};

/// The best time among the configurations with these values of two knobs.
struct PairTime {
  Scalar first;
  Scalar second;
  double seconds = 0;
};

struct KnobPair {
  std::string first;
  std::string second;
  std::vector<PairTime> times;
};

/// The fastest configurations of a sweep, packed small: see runners_up.h.
struct RunnersUp {
  std::map<std::string, std::vector<Scalar>> values;  ///< by knob, those that the rows use
  std::vector<std::string>
      rows;  ///< seconds; `=` for the default's layout, else `~`; an index a knob; the code's digest
};

/// Why a search ended. `unknown` is for results that do not say.
enum class Stop : std::uint8_t { unknown, exhausted, budget, max_trials, near_roof, no_improvement };
constexpr auto enum_names(Stop /*tag*/) {
  return std::array{"unknown", "exhausted", "budget", "max_trials", "near_roof", "no_improvement"};
}

/// The outcome of tuning one problem. The trials in it were confirmed, except for `failures` and `samples`.
struct Result {
  Subject subject;
  Origin origin = Origin::measured;
  std::optional<Trial> winner;    ///< nothing if no configuration was correct
  std::optional<Trial> baseline;  ///< the default's trial, which may have failed
  std::vector<Trial> ties;        ///< finalists that cannot be told from the winner
  Bound bound;
  std::map<std::string, std::uint64_t> outcomes;  ///< trials, by the name of their outcome
  std::vector<Trial> failures;                    ///< the first few of each outcome
  std::map<std::string, std::vector<ValueTime>> knob_times;
  std::vector<std::string> dead_knobs;
  std::vector<std::string> warnings;           ///< whole sentences
  std::optional<Trial> default_layout_winner;  ///< the best that keeps the default's layout, if the winner changes it
  std::vector<Trial> samples;                  ///< further trials that were counted, as the sweep timed them
  std::map<std::string, double> role_seconds;  ///< by role: the best time with all its knobs at their defaults
  std::vector<KnobPair> knob_pairs;            ///< for the few knobs that matter most
  Stop stop = Stop::unknown;
  RunnersUp runners_up;
};

/// A sweep as a recording holds it.
struct Sweep {
  Subject subject;
  std::vector<Trial> trials;     ///< in the order that they were chosen
  std::vector<Trial> finalists;  ///< as they were confirmed
};

}  // namespace rooftune
