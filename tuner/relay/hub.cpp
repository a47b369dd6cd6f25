#include <unistd.h>

#include <csignal>
#include <map>
#include <utility>

#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/relay/roles.h"
#include "tuner/relay/stream.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

/// The supervisor's sockets for one worker.
struct Link {
  WorkerOrder order;
  Stream stream{order.data.number()};
  bool is_stopping = false;
};

class Hub {
 public:
  explicit Hub(Mailbox& mailbox) : mailbox_(&mailbox) {}

  void run() {
    while (finished_ranks_ < mailbox_->ranks() - 1) {
      mailbox_->wait(is_finishing_ ? std::vector<Watch>() : watches());
      if (was_interrupted()) interrupt_supervisor();
      while (std::optional<Delivery> delivery = mailbox_->receive()) handle(std::move(delivery->letter));
    }
  }

 private:
  std::vector<Watch> watches() {
    std::vector<Watch> watches;
    for (const auto& [number, link] : links_) {
      if (link.is_stopping) continue;
      const int worker = number;
      watches.push_back({link.order.data.number(), link.stream.has_output(), [this, worker] { pass_on(worker); }});
      watches.push_back({link.order.control.number(), false, [this, worker] { stop(worker); }});
    }
    // Last, since no letter may follow the one that says to finish.
    watches.push_back({worker_socket, false, [this] { take_order(); }});
    return watches;
  }

  void take_order() {
    std::optional<WorkerOrder> order = receive_order(worker_socket);
    if (order) {
      mailbox_->send(order->rank, {Letter::Subject::start, next_worker_, order->niceness});
      links_.emplace(next_worker_++, Link{.order = std::move(*order)});
      return;
    }
    is_finishing_ = true;
    for (int rank = 1; rank < mailbox_->ranks(); ++rank) mailbox_->send(rank, {Letter::Subject::finish});
  }

  void pass_on(int worker) {
    Link& link = links_.at(worker);
    std::optional<std::string> bytes = link.stream.exchange();
    if (!bytes) {
      stop(worker);
    } else if (!bytes->empty()) {
      mailbox_->send(link.order.rank, {.subject = Letter::Subject::data, .worker = worker, .text = std::move(*bytes)});
    }
  }

  void stop(int worker) {
    Link& link = links_.at(worker);
    if (!std::exchange(link.is_stopping, true)) mailbox_->send(link.order.rank, {Letter::Subject::stop, worker});
  }

  void handle(Letter letter) {
    if (letter.subject == Letter::Subject::interrupted) {
      interrupt_supervisor();
    } else if (letter.subject == Letter::Subject::finish) {
      ++finished_ranks_;
    } else if (letter.subject == Letter::Subject::data) {
      links_.at(letter.worker).stream.write(std::move(letter.text));
    } else {
      send_frame(links_.at(letter.worker).order.control.number(), encode(letter));
      if (letter.subject != Letter::Subject::started) links_.erase(letter.worker);
    }
  }

  void interrupt_supervisor() {
    if (!std::exchange(has_interrupted_, true) && getppid() == supervisor_) kill(supervisor_, SIGTERM);
  }

  Mailbox* mailbox_;
  pid_t supervisor_ = getppid();
  std::map<int, Link> links_;
  int next_worker_ = 0;
  int finished_ranks_ = 0;
  bool is_finishing_ = false;
  bool has_interrupted_ = false;
};

}  // namespace

void act_as_hub(Mailbox& mailbox) { Hub(mailbox).run(); }

}  // namespace rooftune
