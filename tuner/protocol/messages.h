// What the supervisor asks of its workers, and what they answer. Each request names its answer's type.
#pragma once

#include <map>
#include <optional>
#include <variant>

#include "tuner/protocol/counting.h"
#include "tuner/protocol/executable.h"
#include "tuner/protocol/sources.h"
#include "tuner/store/records.h"

namespace rooftune {

/// An exception in the worker, which the supervisor throws again.
struct Refusal {
  bool is_input_error = false;
  bool is_out_of_memory = false;
  std::string message;
};

struct CompilerInfo {
  std::string version;  ///< such as "NVRTC 13.0"
  std::string library;  ///< tells patch releases apart
};

struct DescribeCompiler {
  using Answer = CompilerInfo;
  CompilerKind compiler = CompilerKind::nvrtc;
};

struct Built {
  std::optional<Executable> executable;
  std::string error;           ///< one line, if there is no executable
  std::string log;             ///< the compiler's whole output, likewise
  bool spec_at_fault = false;  ///< the spec names a kernel, member or argument that the code does not have
  bool is_transient = false;   ///< as in Trial
  bool was_given_up = false;   ///< the compiler overran its deadline
  double compile_seconds = 0;  ///< 0 if the cache had it
  Probes probes;               ///< if they were asked for
};

struct Build {
  using Answer = Built;
  Sources sources;
  Plan plan;
  std::vector<std::string> flags;
  int compute_capability = 0;
  std::string precompiled_folder;  ///< the worker's own, for a precompiled header; empty if it would not be reused
  CompilerKind compiler = CompilerKind::nvrtc;
  bool with_probes = false;  ///< for the counting pass
};

struct BuiltBatch {
  std::vector<Built> members;      ///< one for each plan, with its share of the time
  std::size_t compiled_alone = 0;  ///< how many of them had to be compiled again, in programs of their own
};

/// Builds that differ only in their plans.
struct Batch {
  using Answer = BuiltBatch;
  Build common;  ///< without a plan
  std::vector<Plan> plans;
};

/// One GPU, or one MIG instance.
struct Card {
  Device device;
  std::string uuid;
  bool is_under_mps = false;
};

struct DeviceList {
  std::vector<Card> cards;  ///< by ordinal
  std::string driver;
};

struct ListDevices {
  using Answer = DeviceList;
};

struct Done {
  std::vector<std::string> warnings;
};

/// Waits until no other rooftune process works on the card, and keeps it until the next request has been answered.
struct Claim {
  using Answer = Done;
  /// A stopped supervisor must not block the card. A request that comes later waits for it again, in its own time.
  static constexpr double lapse_seconds = 1;
  int ordinal = 0;
  double deadline_seconds = 0;  ///< the next request's; a little after it the worker ends itself with SIGALRM
};

/// Stands in for the work of a recorded trial.
struct Wait {
  using Answer = Done;
  double seconds = 0;
};

struct OpenDevice {
  using Answer = Done;
  int ordinal = 0;
  Blob harness_cubin;  ///< without one it only makes the context, which can be done while the harness compiles
};

/// The only source of a profile whose roofs may be too low for that reason.
inline constexpr const char* loaded_calibration = "a calibration while another program used the GPU";

inline bool was_calibrated_under_load(const Profile& profile) {
  return profile.sources.size() == 1 && profile.sources.front() == loaded_calibration;
}

struct Calibrate {
  using Answer = Profile;
  Blob probes_cubin;
};

/// Makes a workload's inputs and right answers, for the measurements that follow.
struct Prepare {
  using Answer = Done;
  Workload workload;
  std::vector<std::map<std::string, Executable>> fills;  ///< for each data set, by buffer
  std::optional<Executable> reference;
};

struct Measurement {
  Outcome outcome = Outcome::correct;
  std::string detail;
  std::string output_signature;
  std::vector<std::vector<double>> seconds;  ///< samples for each data set, with their share of the set-up
  bool is_transient = false;                 ///< as in Trial
  bool clock_dropped = false;
  bool card_was_shared = false;
  bool worker_spoiled = false;  ///< its context or its data is lost, so it must be replaced
};

/// Verifies a candidate on every data set, and times it.
struct Measure {
  using Answer = Measurement;
  Executable executable;
  CacheMode cache = CacheMode::cold;
  std::optional<double> loser_seconds;  ///< a candidate that is slower on some data set gets few samples
};

using Request = std::variant<DescribeCompiler, Build, Batch, ListDevices, Claim, Wait, OpenDevice, Calibrate, Prepare,
                             Measure, Count>;
using Reply = std::variant<Refusal, CompilerInfo, Built, BuiltBatch, DeviceList, Done, Profile, Measurement, Counted>;

}  // namespace rooftune
