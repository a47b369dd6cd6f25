// One end of a socket whose bytes are passed on. It never blocks, since the other end may be busy writing to another.
#pragma once

#include <deque>
#include <optional>
#include <string>

namespace rooftune {

class Stream {
 public:
  /// The socket stays the caller's.
  explicit Stream(int socket) : socket_(socket) {}

  /// What the socket has no room for waits for `exchange`.
  void write(std::string bytes);

  [[nodiscard]] bool has_output() const { return !unsent_.empty(); }

  /// Writes what it can, and returns some of what has arrived; nothing once the other end has closed.
  std::optional<std::string> exchange();

 private:
  void flush();

  int socket_;
  std::deque<std::string> unsent_;
};

}  // namespace rooftune
