#include <map>
#include <utility>

#include "tuner/cluster/process.h"
#include "tuner/relay/roles.h"
#include "tuner/relay/stream.h"
#include "tuner/support/interrupt.h"

namespace rooftune {
namespace {

constexpr int hub_rank = 0;

struct Guest {
  std::unique_ptr<Process> process;
  Stream stream{process->socket()};
};

class Host {
 public:
  explicit Host(Mailbox& mailbox) : mailbox_(&mailbox) {}

  void run() {
    while (!is_finished_) {
      mailbox_->wait(watches());
      announce_interrupt();
      while (std::optional<Delivery> delivery = mailbox_->receive()) handle(std::move(delivery->letter));
    }
  }

 private:
  std::vector<Watch> watches() {
    std::vector<Watch> watches;
    for (const auto& [number, guest] : guests_) {
      const int worker = number;
      watches.push_back({guest.process->socket(), guest.stream.has_output(), [this, worker] { pass_on(worker); }});
    }
    return watches;
  }

  void handle(Letter letter) {
    if (letter.subject == Letter::Subject::finish) {
      end_all();
      mailbox_->send(hub_rank, letter);
      is_finished_ = true;
    } else if (letter.subject == Letter::Subject::start) {
      start(letter.worker, letter.number);
    } else if (!guests_.contains(letter.worker)) {
      // It crossed with the news of the worker's end.
    } else if (letter.subject == Letter::Subject::stop) {
      end(letter.worker);
    } else {
      guests_.at(letter.worker).stream.write(std::move(letter.text));
    }
  }

  void start(int worker, int niceness) {
    try {
      Guest guest{.process = start_here(installed_program("rooftune-worker"), niceness)};
      mailbox_->send(hub_rank,
                     {.subject = Letter::Subject::started, .worker = worker, .text = guest.process->folder()});
      guests_.emplace(worker, std::move(guest));
    } catch (const std::exception& error) {
      mailbox_->send(hub_rank, {.subject = Letter::Subject::not_started, .worker = worker, .text = error.what()});
    }
  }

  void pass_on(int worker) {
    std::optional<std::string> bytes = guests_.at(worker).stream.exchange();
    if (!bytes) {
      end(worker);
    } else if (!bytes->empty()) {
      mailbox_->send(hub_rank, {.subject = Letter::Subject::data, .worker = worker, .text = std::move(*bytes)});
    }
  }

  void end(int worker) {
    const int status = guests_.at(worker).process->stop();
    guests_.erase(worker);
    // A scheduler signals the workers too. The supervisor must hear of that first, or it would blame the trial.
    announce_interrupt();
    mailbox_->send(hub_rank, {Letter::Subject::ended, worker, status});
  }

  void end_all() {
    for (const auto& [worker, guest] : guests_) guest.process->kill();
    while (!guests_.empty()) end(guests_.begin()->first);
  }

  void announce_interrupt() {
    if (!was_interrupted() || std::exchange(has_announced_, true)) return;
    mailbox_->send(hub_rank, {Letter::Subject::interrupted});
  }

  Mailbox* mailbox_;
  std::map<int, Guest> guests_;
  bool has_announced_ = false;
  bool is_finished_ = false;
};

}  // namespace

void act_as_host(Mailbox& mailbox) { Host(mailbox).run(); }

}  // namespace rooftune
