#include "tuner/cluster/sockets.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

#include "tuner/support/errors.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

using TwoNumbers = std::array<int, 2>;

/// Two numbers and two descriptors, laid out for `sendmsg` and `recvmsg`. It points into itself.
struct Parcel {
  TwoNumbers numbers{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(TwoNumbers))> attachment{};
  iovec content{.iov_base = numbers.data(), .iov_len = sizeof numbers};
  msghdr header{
      .msg_iov = &content, .msg_iovlen = 1, .msg_control = attachment.data(), .msg_controllen = attachment.size()};
};

}  // namespace

SocketPair socket_pair() {
  TwoNumbers ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw EnvironmentError("cannot start a worker: {}", system_reason());
  }
  return {.ours = Descriptor(ends[0]), .theirs = Descriptor(ends[1])};
}

bool has_input(int socket, int milliseconds) {
  pollfd watched{.fd = socket, .events = POLLIN};
  return poll(&watched, 1, milliseconds) > 0;
}

bool await_input(int socket, double deadline_seconds) {
  // Polls are counted, since the clock also runs while a scheduler has suspended the job.
  for (int polls = 0; polls * poll_milliseconds < deadline_seconds * 1000; ++polls) {
    check_interrupt();
    if (has_input(socket, poll_milliseconds)) return true;
  }
  return false;
}

void send_order(int socket, WorkerOrder order) {
  Parcel parcel{.numbers = {order.rank, order.niceness}};
  const TwoNumbers descriptors{order.data.number(), order.control.number()};
  cmsghdr* attached = CMSG_FIRSTHDR(&parcel.header);
  attached->cmsg_len = CMSG_LEN(sizeof descriptors);
  attached->cmsg_level = SOL_SOCKET;
  attached->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(attached), descriptors.data(), sizeof descriptors);
  sendmsg(socket, &parcel.header, MSG_NOSIGNAL);
}

std::optional<WorkerOrder> receive_order(int socket) {
  Parcel parcel;
  if (recvmsg(socket, &parcel.header, MSG_CMSG_CLOEXEC) <= 0) return std::nullopt;
  if ((parcel.header.msg_flags & MSG_CTRUNC) != 0) {
    throw EnvironmentError("too many open files for this many workers: lower --jobs, or raise `ulimit -Hn`");
  }
  TwoNumbers descriptors{};
  std::memcpy(descriptors.data(), CMSG_DATA(CMSG_FIRSTHDR(&parcel.header)), sizeof descriptors);
  return WorkerOrder{.rank = parcel.numbers[0],
                     .niceness = parcel.numbers[1],
                     .data = Descriptor(descriptors[0]),
                     .control = Descriptor(descriptors[1])};
}

}  // namespace rooftune
