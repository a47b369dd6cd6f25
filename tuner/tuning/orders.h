// One problem's configurations on their way to the compilers. What its history has is not built.
#pragma once

#include "tuner/tuning/compilers.h"
#include "tuner/tuning/history.h"

namespace rooftune {

struct Order {
  Assignment configuration;
  std::string fingerprint;
  std::optional<Compilers::Ticket> ticket;  ///< nothing if the history has it
};

class Orders {
 public:
  /// The compilers must outlive it.
  Orders(History history, Compilers& compilers);

  [[nodiscard]] const Job& job() const { return history_.job(); }
  History& history() { return history_; }

  /// Its build is never given up for being slower than the others.
  void spare(Assignment configuration) { spared_ = std::move(configuration); }

  /// Starts the build of a configuration that a search asks for, unless that has been done.
  Order place(const Assignment& configuration);

  /// Places the order that a sweep of the whole space would come to next. False if there is none.
  bool place_ahead();

  /// Orders nothing more ahead, and cancels what was.
  void give_up();

 private:
  Order order(const Assignment& configuration, Urgency urgency);

  History history_;
  Compilers* compilers_;
  std::optional<Assignment> spared_;
  bool is_before_default_ = true;
  std::optional<Point> next_ahead_;
  HashIndex placed_;              ///< the points that were ordered, ahead or not
  std::map<Point, Order> ahead_;  ///< those that the search has not asked for yet
};

}  // namespace rooftune
