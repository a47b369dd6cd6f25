// A worker's process, wherever it runs.
#pragma once

#include <memory>

#include "tuner/cluster/site.h"

namespace rooftune {

/// Destroying it ends the process and its children, and removes its folder.
class Process {
 public:
  virtual ~Process() = default;

  /// The other end of the process's `worker_socket`. It closes when the process ends.
  [[nodiscard]] virtual int socket() const = 0;

  /// For the temporary files of the process and its children, on their machine.
  [[nodiscard]] virtual const Path& folder() const = 0;

  /// Kills the process and its children, without waiting.
  virtual void kill() const = 0;

  /// Kills them, and returns the wait status of the process. Nothing but destruction may follow.
  virtual int stop() = 0;
};

/// A child of this process. One with `niceness` yields its core to the others.
std::unique_ptr<Process> start_here(const Path& program, int niceness);

/// A child of another rank's relay.
std::unique_ptr<Process> start_on_rank(const Site& site, int niceness);

}  // namespace rooftune
