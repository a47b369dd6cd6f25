// A job's data and reference, made ready for the measuring worker.
#pragma once

#include "tuner/tuning/compilers.h"
#include "tuner/tuning/job.h"

namespace rooftune {

/// The seed of a sweep's data. Finalists are confirmed on the next ones.
constexpr std::uint64_t sweep_seed = 1;

/// The fills and the reference of a workload, while they compile.
class PendingWorkload {
 public:
  PendingWorkload(const Job& job, std::uint64_t seed, Compilers& compilers);

  /// Throws an InputError if one of them does not compile.
  Prepare finish();

 private:
  Executable take(Compilers::Ticket ticket, const std::string& field);

  const Job* job_;
  Compilers* compilers_;
  Workload workload_;
  std::vector<std::map<std::string, Compilers::Ticket>> fills_;
  std::optional<Compilers::Ticket> reference_;
};

/// Of all that a candidate is checked against: data, reference and tolerances. Throws an InputError if a data file does
/// not fit its buffer.
std::string workload_digest(const Job& job);

/// The same, but unchanged by an edit that leaves the machine code of the fills and the reference as it was.
std::string workload_code_digest(const Job& job, Compilers& compilers);

/// What to add to a message about the reference.
std::string reference_hint(const Spec& spec);

}  // namespace rooftune
