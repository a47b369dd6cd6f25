#include <sys/socket.h>

#include "tuner/cluster/letters.h"
#include "tuner/cluster/process.h"
#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/support/errors.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

/// A relay answers at once, unless it is waiting for a driver to release a killed worker's memory.
constexpr int relay_deadline_seconds = 60;

/// For a rank that falls silent in the middle of a frame.
void limit_transfers(const Descriptor& socket) {
  const timeval limit{.tv_sec = relay_deadline_seconds};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(socket.number(), SOL_SOCKET, option, &limit, sizeof limit);
}

class RemoteProcess final : public Process {
 public:
  RemoteProcess(Site site, int niceness) : site_(std::move(site)) {
    ask_hub(niceness);
    const Letter answer = next_letter();
    if (answer.subject != Letter::Subject::started) throw EnvironmentError("{}{}", answer.text, whereabouts(site_));
    folder_ = answer.text;
  }

  [[nodiscard]] int socket() const override { return data_.number(); }
  [[nodiscard]] const Path& folder() const override { return folder_; }
  void kill() const override { shutdown(control_.number(), SHUT_WR); }

  int stop() override {
    kill();
    return next_letter().number;
  }

 private:
  void ask_hub(int niceness) {
    SocketPair data = socket_pair();
    SocketPair control = socket_pair();
    limit_transfers(data.ours);
    data_ = std::move(data.ours);
    control_ = std::move(control.ours);
    send_order(site_.hub, {.rank = site_.rank,
                           .niceness = niceness,
                           .data = std::move(data.theirs),
                           .control = std::move(control.theirs)});
  }

  [[nodiscard]] Letter next_letter() const {
    std::optional<std::string> bytes;
    if (await_input(control_.number(), relay_deadline_seconds)) bytes = receive_frame(control_.number());
    check_interrupt();
    if (!bytes) {
      throw EnvironmentError("rank {} on {} no longer answers; finished trials are kept, and the same command resumes",
                             site_.rank, site_.host);
    }
    return decode_letter(*bytes);
  }

  Site site_;
  Descriptor data_;
  Descriptor control_;
  Path folder_;
};

}  // namespace

std::unique_ptr<Process> start_on_rank(const Site& site, int niceness) {
  return std::make_unique<RemoteProcess>(site, niceness);
}

}  // namespace rooftune
