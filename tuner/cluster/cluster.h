// A tune under mpirun or srun. Rank 0 is the supervisor, and every other rank is only a place where workers run.
// MPI itself is in `rooftune-relay`, which rank 0 starts as its hub and which the other ranks become.
#pragma once

#include "tuner/cluster/child.h"
#include "tuner/cluster/launcher.h"
#include "tuner/cluster/site.h"

namespace rooftune {

/// Rank 0's hold on the other ranks, which end with it.
class Cluster {
 public:
  /// Waits until they have all introduced themselves. With one rank it does nothing. `words` are `main`'s.
  Cluster(const Placement& placement, char* const* words);
  ~Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  /// One for each rank, or none.
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }

 private:
  std::optional<Child> hub_;
  std::vector<Site> sites_;
};

/// What a rank other than 0 does for a tune.
[[noreturn]] void become_relay(const Placement& placement, char** words);

}  // namespace rooftune
