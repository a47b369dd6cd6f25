#include "tuner/relay/stream.h"

#include <sys/socket.h>

#include <cerrno>

namespace rooftune {
namespace {

/// About what a socket holds.
constexpr std::size_t chunk_bytes = std::size_t{256} << 10;

}  // namespace

void Stream::write(std::string bytes) {
  unsent_.push_back(std::move(bytes));
  flush();
}

void Stream::flush() {
  while (has_output()) {
    std::string& bytes = unsent_.front();
    const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    // If that is because the other end has closed, reading says so.
    if (count < 0) return;
    if (bytes.erase(0, count).empty()) unsent_.pop_front();
  }
}

std::optional<std::string> Stream::exchange() {
  flush();
  std::string bytes(chunk_bytes, '\0');
  const ssize_t count = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (count < 0 && errno == EAGAIN) return "";
  if (count <= 0) return std::nullopt;
  bytes.resize(count);
  return bytes;
}

}  // namespace rooftune
