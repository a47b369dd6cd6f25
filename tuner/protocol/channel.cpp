#include "tuner/protocol/channel.h"

#include <sys/socket.h>

#include <cerrno>
#include <thread>

#include "tuner/protocol/encoding.h"
#include "tuner/protocol/lifeline.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

/// Repeats `step(bytes done)` until it has moved `size` bytes.
bool transfer(std::size_t size, const std::function<ssize_t(std::size_t)>& step) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = step(done);
    if (count > 0) {
      done += count;
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool send_all(int socket, const void* data, std::size_t size) {
  return transfer(size, [&](std::size_t done) {
    return send(socket, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL);
  });
}

bool receive_all(int socket, void* data, std::size_t size) {
  return transfer(size,
                  [&](std::size_t done) { return recv(socket, static_cast<char*>(data) + done, size - done, 0); });
}

Reply answer_or_refuse(const std::function<Reply(const Request&)>& answer, const Request& request) {
  try {
    return answer(request);
  } catch (const InputError& error) {
    return Refusal{.is_input_error = true, .message = error.what()};
  } catch (const OutOfMemory& error) {
    return Refusal{.is_out_of_memory = true, .message = error.what()};
  } catch (const std::exception& error) {
    return Refusal{.message = error.what()};
  }
}

}  // namespace

bool send_frame(int socket, const std::string& bytes) {
  const std::uint64_t size = bytes.size();
  return send_all(socket, &size, sizeof size) && send_all(socket, bytes.data(), size);
}

std::optional<std::string> receive_frame(int socket) {
  std::uint64_t size = 0;
  if (!receive_all(socket, &size, sizeof size)) return std::nullopt;
  std::string bytes(size, '\0');
  if (!receive_all(socket, bytes.data(), size)) return std::nullopt;
  return bytes;
}

void serve(const std::function<Reply(const Request&)>& answer) {
  std::thread lifeline(end_with_supervisor, worker_socket);
  while (const auto bytes = receive_frame(worker_socket)) {
    if (!send_frame(worker_socket, encode(answer_or_refuse(answer, decode_request(*bytes))))) break;
  }
  shutdown(worker_socket, SHUT_RDWR);
  lifeline.join();
}

}  // namespace rooftune
