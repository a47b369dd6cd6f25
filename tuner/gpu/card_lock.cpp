#include "tuner/gpu/card_lock.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "tuner/support/errors.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

[[noreturn]] void fail_to_lock() {
  throw EnvironmentError("cannot lock the GPU against other rooftune processes: {}", system_reason());
}

/// Waits until the abstract name is free, and returns the socket that holds it.
Descriptor hold_name(const std::string& name) {
  sockaddr_un abstract{.sun_family = AF_UNIX, .sun_path = {}};
  const socklen_t size =
      offsetof(sockaddr_un, sun_path) + 1 + name.copy(abstract.sun_path + 1, sizeof abstract.sun_path - 1);
  const auto* address = reinterpret_cast<const sockaddr*>(&abstract);
  while (true) {
    Descriptor own(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (own.number() < 0) fail_to_lock();
    if (bind(own.number(), address, size) == 0 && listen(own.number(), SOMAXCONN) == 0) return own;
    if (errno != EADDRINUSE) fail_to_lock();
    // The holder never accepts, so this ends when it closes its socket. It may also not be listening yet.
    char nothing = 0;
    if (connect(own.number(), address, size) != 0 || recv(own.number(), &nothing, 1, 0) >= 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
}

/// Locks or unlocks the byte that stands for `name`. Does nothing to a file that is missing or cannot be locked.
void set_byte(const Descriptor& file, const std::string& name, short lock_type) {
  constexpr int offset_digits = 15;
  struct flock byte{};
  byte.l_type = lock_type;
  byte.l_start = std::stoll(digest({name}).substr(0, offset_digits), nullptr, 16);
  byte.l_len = 1;
  while (fcntl(file.number(), F_OFD_SETLKW, &byte) != 0 && errno == EINTR) {
  }
}

}  // namespace

CardLock::CardLock(const std::string& uuid, const Path& device_file)
    : name_("rooftune/" + uuid), device_file_(open(device_file.c_str(), O_RDWR | O_CLOEXEC)) {}

void CardLock::lock() {
  // A process holds the turnstile while it waits for the card, so the card's holder cannot take it twice in a row.
  const std::string turnstile = name_ + "/next";
  {
    const Descriptor next = hold_name(turnstile);
    socket_ = hold_name(name_);
  }
  set_byte(device_file_, turnstile, F_WRLCK);
  set_byte(device_file_, name_, F_WRLCK);
  set_byte(device_file_, turnstile, F_UNLCK);
}

void CardLock::unlock() {
  set_byte(device_file_, name_, F_UNLCK);
  socket_ = Descriptor();
}

}  // namespace rooftune
