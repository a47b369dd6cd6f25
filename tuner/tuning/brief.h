// Trials as a search and its analysis hold them: small enough for a million, with the rest a call away.
#pragma once

#include <algorithm>
#include <functional>

#include "tuner/spec/space.h"
#include "tuner/store/journal_line.h"

namespace rooftune {

struct Brief {
  Point point;
  std::vector<std::uint32_t> idle_knobs;  ///< as indices of the point
  std::optional<double> seconds;          ///< only a correct trial has a time
  std::uint64_t code = 0;                 ///< this and the next two are hashes, and 0 if the trial has none
  std::uint64_t output_signature = 0;
  std::uint64_t warnings = 0;
  int card = 0;
  Outcome outcome = Outcome::correct;
  bool changes_layout = false;
  bool card_was_shared = false;
  std::function<Trial()> whole;  ///< may read the journal, so it is for the few trials that matter
};

using Briefs = std::vector<Brief>;

/// The trial must be in the space. It is kept whole, unless there is a way to `reread` it.
Brief brief_of(Trial trial, const Space& space, std::function<Trial()> reread = {});
Brief brief_of(const Glance& glance, Point point, const Space& space, std::function<Trial()> reread);

/// `Brief::code` for a trial's `code_digest`.
std::uint64_t code_of(std::string_view code_digest);

const Brief* find_brief(const Briefs& briefs, const Space& space, const Assignment& configuration);

/// The indices of the space's knobs, in the order that a configuration has them.
std::vector<std::uint32_t> knobs_by_name(const Space& space);

/// An order of a search's trials that a repeat of it shares: the default's, then the others by knob.
class InSpaceOrder {
 public:
  explicit InSpaceOrder(const Space& space) : baseline_(space.baseline()) {}
  bool operator()(const Brief* first, const Brief* second) const;

 private:
  Point baseline_;
};

/// For correct trials: the faster first, and of equals the one whose configuration sorts first.
class Faster {
 public:
  explicit Faster(const Space& space) : knobs_(&space.knobs()), by_name_(knobs_by_name(space)) {}
  bool operator()(const Brief* first, const Brief* second) const;

 private:
  const std::vector<Knob>* knobs_;
  std::vector<std::uint32_t> by_name_;
};

/// The trials that `is_wanted` holds for.
template <class Predicate>
std::vector<const Brief*> those_of(const Briefs& briefs, const Predicate& is_wanted) {
  std::vector<const Brief*> wanted;
  for (const Brief& brief : briefs) {
    if (std::invoke(is_wanted, brief)) wanted.push_back(&brief);
  }
  return wanted;
}

/// The `most` first trials in an order, whole.
template <class Order>
std::vector<Trial> first_trials(std::vector<const Brief*> briefs, std::size_t most, const Order& order) {
  std::vector<Trial> trials(std::min(most, briefs.size()));
  std::ranges::partial_sort(briefs, briefs.begin() + std::ssize(trials), std::cref(order));
  for (std::size_t index = 0; index < trials.size(); ++index) trials[index] = briefs[index]->whole();
  return trials;
}

}  // namespace rooftune
