// Where worker processes run: here, or on another rank of an MPI job.
#pragma once

#include <string>
#include <vector>

#include "tuner/support/files.h"

namespace rooftune {

struct Site {
  Path program;       ///< what the workers are; another rank takes its own installation's
  unsigned jobs = 0;  ///< how many of them compile at once
  int rank = 0;       ///< 0 is this process
  std::string host;   ///< empty without MPI
  int hub = -1;       ///< the socket through which another rank is reached, which `Cluster` owns
};

/// The end of a message about the site: " (on rank 3, node07)", or nothing for this process.
std::string whereabouts(const Site& site);

/// The numbers of the cores that this process may run on.
std::vector<int> usable_cores();

/// What a rank says of itself at the start.
struct Introduction {
  std::string version;  ///< of rooftune, and of the toolkit that it was built with
  std::string host;
  std::vector<int> cores;
  std::string arguments;  ///< their digest
};

/// Of `main`'s words, without the program's name.
std::string arguments_digest(char* const* words);

/// As JSON, which every version can read.
std::string encode(const Introduction& introduction);
Introduction decode_introduction(const std::string& text);

/// A site for each rank, with a job for each core that falls to it: the ranks of one machine share its cores.
/// Throws if their versions or arguments differ.
std::vector<Site> sites_for(const std::vector<Introduction>& ranks);

}  // namespace rooftune
