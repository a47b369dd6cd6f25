// Where worker processes run: here, or on another rank of an MPI job.
#pragma once

#include <string>

#include "tuner/support/files.h"

namespace rooftune {

struct Site {
  Path program;       ///< what the workers are, on the site's own machine
  unsigned jobs = 0;  ///< how many of them compile at once
  int rank = 0;       ///< 0 is this process
  std::string host;   ///< empty without MPI
  int hub = -1;       ///< the socket through which another rank is reached, which `Cluster` owns
};

}  // namespace rooftune
