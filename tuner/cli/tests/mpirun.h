// Commands under the real mpirun, on this machine.
#pragma once

#include "tuner/cli/tests/project.h"

namespace rooftune::testing {

/// The start of a command. Tests may run as root, and on fewer cores than ranks. By default mpirun takes two seconds
/// to end a job of which a rank failed.
inline const std::string mpirun = "mpirun --allow-run-as-root --oversubscribe --mca odls_base_sigkill_timeout 0 ";

inline bool is_built_with_mpi() { return std::filesystem::exists(installed_program("rooftune-relay")); }

}  // namespace rooftune::testing
