// A child process that leads a group of its own, and talks through a socket.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "tuner/support/cleanup.h"
#include "tuner/support/files.h"

namespace rooftune {

/// Destroying it kills the group.
class Child {
 public:
  /// It has this process's environment, but for the `settings`, such as "TMPDIR=/tmp/a".
  explicit Child(const Path& program, std::vector<std::string> settings = {});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }

  /// The other end of the child's `worker_socket`.
  [[nodiscard]] int socket() const { return socket_.number(); }

  /// Kills the group, without waiting.
  void kill() const;

  /// Kills it, and returns the wait status of the child. Nothing but destruction may follow.
  int stop();

 private:
  Descriptor socket_;
  pid_t id_ = 0;
  std::optional<Cleanup> killer_;
};

}  // namespace rooftune
