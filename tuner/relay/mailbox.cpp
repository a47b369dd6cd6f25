#include "tuner/relay/mailbox.h"

#include <poll.h>

#include <algorithm>

namespace rooftune {
namespace {

constexpr int introduction_tag = 0;
constexpr int letter_tag = 1;

// MPI has no descriptor to sleep on, and its own waits spin. So a rank naps between looks, for a share of the time
// since its last letter: a quick answer is seen quickly, and a long silence costs next to nothing.
constexpr double nap_share = 0.02;
constexpr double shortest_nap_seconds = 50e-6;
constexpr double longest_nap_seconds = 5e-3;

std::string take(const MPI_Status& envelope) {
  int size = 0;
  MPI_Get_count(&envelope, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, envelope.MPI_SOURCE, envelope.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return bytes;
}

}  // namespace

Mailbox::Mailbox() {
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

std::vector<std::string> Mailbox::gather(const std::string& text) const {
  if (rank_ != 0) {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_BYTE, 0, introduction_tag, MPI_COMM_WORLD);
    return {};
  }
  std::vector<std::string> texts{text};
  for (int rank = 1; rank < ranks_; ++rank) {
    MPI_Status envelope;
    MPI_Probe(rank, introduction_tag, MPI_COMM_WORLD, &envelope);
    texts.push_back(take(envelope));
  }
  return texts;
}

void Mailbox::send(int rank, const Letter& letter) {
  auto& [bytes, request] = posted_.emplace_back(Posted{.bytes = encode(letter)});
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, letter_tag, MPI_COMM_WORLD, &request);
  since_letter_ = {};
}

std::optional<Delivery> Mailbox::receive() {
  int has_come = 0;
  MPI_Status envelope;
  // Open MPI fetches from the network only after it has looked, so the first look may miss what is there.
  for (int look = 0; look < 2 && has_come == 0; ++look) {
    MPI_Iprobe(MPI_ANY_SOURCE, letter_tag, MPI_COMM_WORLD, &has_come, &envelope);
  }
  if (has_come == 0) return std::nullopt;
  since_letter_ = {};
  return Delivery{.sender = envelope.MPI_SOURCE, .letter = decode_letter(take(envelope))};
}

void Mailbox::wait(const std::vector<Watch>& watches) {
  posted_.remove_if([](Posted& posted) {
    int is_sent = 0;
    MPI_Test(&posted.request, &is_sent, MPI_STATUS_IGNORE);
    return is_sent != 0;
  });
  std::vector<pollfd> sockets;
  sockets.reserve(watches.size());
  for (const Watch& watch : watches) {
    sockets.push_back({.fd = watch.socket, .events = static_cast<short>(POLLIN | (watch.has_output ? POLLOUT : 0))});
  }
  const double nap_seconds = std::clamp(since_letter_.seconds() * nap_share, shortest_nap_seconds, longest_nap_seconds);
  const timespec nap{.tv_nsec = static_cast<long>(nap_seconds * 1e9)};
  if (ppoll(sockets.data(), sockets.size(), &nap, nullptr) <= 0) return;
  for (std::size_t index = 0; index < watches.size(); ++index) {
    if (sockets[index].revents != 0) watches[index].serve();
  }
}

void Mailbox::close() {
  for (Posted& posted : posted_) MPI_Wait(&posted.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

}  // namespace rooftune
