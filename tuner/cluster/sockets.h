// Sockets between the processes of one machine.
#pragma once

#include <optional>

#include "tuner/support/files.h"

namespace rooftune {

/// How often deadlines and interrupts are looked at.
constexpr int poll_milliseconds = 20;

struct SocketPair {
  Descriptor ours;
  Descriptor theirs;
};

SocketPair socket_pair();

/// Whether the socket has input, or is closed, within that time.
bool has_input(int socket, int milliseconds = 0);

/// Likewise, but an interrupt ends the wait.
bool await_input(int socket, double deadline_seconds);

/// The supervisor's request to the hub for a worker on another rank.
struct WorkerOrder {
  int rank = 0;
  int niceness = 0;
  Descriptor data;     ///< stands for the worker's own socket
  Descriptor control;  ///< gets the relay's letters about the worker, which is stopped when this is shut down
};

/// If the hub has gone, the order's sockets are closed unanswered.
void send_order(int socket, WorkerOrder order);

/// Nothing if the supervisor has gone.
std::optional<WorkerOrder> receive_order(int socket);

}  // namespace rooftune
