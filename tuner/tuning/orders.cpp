#include "tuner/tuning/orders.h"

#include <utility>

#include "tuner/support/hash.h"

namespace rooftune {

Orders::Orders(History history, Compilers& compilers)
    : history_(std::move(history)), compilers_(&compilers), next_ahead_(job().space().first()) {}

Order Orders::order(const Assignment& configuration, Urgency urgency) {
  Build build = job().build_for(configuration);
  Order order{.configuration = configuration, .fingerprint = fingerprint(build)};
  if (history_.trial_of(order.fingerprint)) return order;
  const bool is_spared = configuration == spared_ || configuration == job().baseline();
  const double patience_seconds =
      std::max(is_spared ? longest_compile_seconds : 0, job().spec().timeout_seconds.value_or(0));
  order.ticket = compilers_->submit(std::move(build), {.urgency = urgency, .patience_seconds = patience_seconds});
  return order;
}

Order Orders::place(const Assignment& configuration) {
  const Point point = job().space().find(configuration).value();
  placed_.add(hash_of(point));
  auto ahead = ahead_.extract(point);
  if (!ahead) return order(configuration, Urgency::soon);
  Order placed = std::move(ahead.mapped());
  if (placed.ticket) compilers_->hasten(*placed.ticket);
  return placed;
}

void Orders::give_up() {
  next_ahead_.reset();
  for (const auto& [point, order] : std::exchange(ahead_, {})) {
    if (order.ticket) compilers_->cancel(*order.ticket);
  }
}

bool Orders::place_ahead() {
  if (!next_ahead_) return false;
  const Space& space = job().space();
  // A sweep starts with the default.
  const bool is_first = std::exchange(is_before_default_, false);
  const Point point = is_first ? space.baseline() : *next_ahead_;
  try {
    if (!is_first) next_ahead_ = space.next(point);
    if (!history_.has_recalled(point) && placed_.add(hash_of(point)).second) {
      ahead_.emplace(point, order(space.configuration(point), Urgency::later));
    }
  } catch (const InputError&) {
    next_ahead_.reset();  // The sweep will come to it, in this problem's turn.
  }
  return true;
}

}  // namespace rooftune
