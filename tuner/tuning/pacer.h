// The delays of a replay. Each is spent in a worker, where the work itself would be done.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "tuner/tuning/worker.h"

namespace rooftune {

class Pacer {
 public:
  /// A trial takes `pace` times its recorded compile and run time. There is a worker on each rank but the first, or one
  /// here without MPI. None starts before it is needed.
  Pacer(const WorkerOptions& options, double pace);

  [[nodiscard]] bool has_delays() const { return pace_ > 0; }

  /// How many trials take their time at once.
  [[nodiscard]] std::size_t width() const { return has_delays() ? workers_.size() : 1; }

  /// Trials start in order. Each must last until `next_finished` returns it, or until `abandon`.
  void add(const Trial& trial);

  /// Waits until one of the added trials has taken its time.
  const Trial& next_finished();

  void abandon();

 private:
  void dispatch();

  double pace_;
  std::list<Worker> workers_;
  std::deque<const Trial*> queue_;
  std::map<Worker*, const Trial*> running_;
};

}  // namespace rooftune
