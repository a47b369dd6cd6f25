// The socket between the supervisor and a worker: length-prefixed messages, one answer a request.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tuner/protocol/messages.h"

namespace rooftune {

/// The descriptor that a worker finds its end of the socket at.
constexpr int worker_socket = 3;

/// False if the other end has gone.
bool send_frame(int socket, const std::string& bytes);

/// Nothing if the other end has gone.
std::optional<std::string> receive_frame(int socket);

/// A worker's main loop. It ends with the supervisor, however that ends, and sends exceptions as refusals.
void serve(const std::function<Reply(const Request&)>& answer);

}  // namespace rooftune
