// The measuring worker of one GPU. A worker that is lost is replaced, and given its data again, when next needed.
#pragma once

#include <memory>

#include "tuner/tuning/compilers.h"

namespace rooftune {

/// For starting the driver, opening a card or calibrating it.
constexpr double driver_deadline_seconds = 120;

class Gpu {
 public:
  /// `worker` sees the card under `ordinal`. The compilers, which must outlive it, are kept busy while it works.
  Gpu(Compilers& compilers, std::unique_ptr<Worker> worker, int ordinal, Device device);

  [[nodiscard]] const Device& device() const { return device_; }

  /// Such as "GPU 1", or "GPU 0 of rank 3".
  [[nodiscard]] std::string label() const;

  /// To wait for, after `start_measuring`.
  [[nodiscard]] Worker& worker() const { return *worker_; }

  /// Starts to compile what `calibrate` needs.
  void expect_calibration();
  Profile calibrate();

  /// Loads the data for the measurements that follow, and returns what was called out about its reference.
  std::vector<std::string> prepare(Prepare workload, double deadline_seconds);

  /// Nothing else may be asked until `finish_measuring`.
  void start_measuring(Measure request, double deadline_seconds);

  /// A worker that crashes or overruns gives that outcome.
  Measurement finish_measuring();

  /// A worker that crashes or overruns gives a failure.
  Counted count(const Count& request, double deadline_seconds);

 private:
  /// Waits until no other rooftune process is working on the card. It is then this one's for one request, which
  /// has this deadline.
  std::variant<Done, Loss> claim(double deadline_seconds);
  std::variant<Done, Loss> wait_for_turn(double deadline_seconds);

  /// The same, after running `set_up` on a new worker if there is none or it has died.
  void claim_or_replace(double deadline_seconds, const std::function<void()>& set_up);

  template <class Question>
  std::variant<typename Question::Answer, Loss> ask(const Question& question, double deadline_seconds);

  template <class Answer>
  std::variant<Answer, Loss> wait();

  /// Until it has answered, died or overrun.
  void await_worker();

  Compilers::Ticket submit_own(const std::string& file);
  Blob take_own(Compilers::Ticket ticket);
  void open();
  std::vector<std::string> load_workload();

  Compilers* compilers_;
  std::unique_ptr<Worker> worker_;
  int ordinal_;
  Device device_;
  Compilers::Ticket harness_ticket_ = 0;
  std::optional<Compilers::Ticket> probes_ticket_;
  Blob harness_cubin_;
  bool is_open_ = false;
  Prepare workload_;
  double prepare_deadline_seconds_ = 0;
};

}  // namespace rooftune
