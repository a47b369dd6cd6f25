// Messages between ranks, for a process that also waits on sockets. All use of MPI is here.
#pragma once

#include <mpi.h>

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "tuner/cluster/letters.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {

/// A socket to wait for, and what to do when it is ready.
struct Watch {
  int socket = -1;
  bool has_output = false;  ///< if so, room to write makes it ready too
  std::function<void()> serve;
};

struct Delivery {
  int sender = 0;
  Letter letter;
};

/// MPI ends the job if one of its calls fails.
class Mailbox {
 public:
  Mailbox();

  [[nodiscard]] int ranks() const { return ranks_; }

  /// Every rank calls it at the start. Rank 0 gets all the texts, in the order of the ranks.
  [[nodiscard]] std::vector<std::string> gather(const std::string& text) const;

  /// Never waits. The letters from one rank to another keep their order.
  void send(int rank, const Letter& letter);

  /// Never waits for one to be sent.
  std::optional<Delivery> receive();

  /// Serves the sockets that are ready, after a wait for one that is short enough for letters to be noticed.
  void wait(const std::vector<Watch>& watches);

  /// Every rank calls it at the end, when no letter to it can be on its way. It waits for the others and the launcher.
  void close();

 private:
  struct Posted {
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank_ = 0;
  int ranks_ = 0;
  std::list<Posted> posted_;
  Stopwatch since_letter_;
};

}  // namespace rooftune
