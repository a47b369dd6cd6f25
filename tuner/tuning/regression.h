// Whether a winner has become slower than its stored time: see docs/ci.md.
#pragma once

#include <string>
#include <vector>

#include "tuner/store/records.h"

namespace rooftune {

enum class Change : std::uint8_t { unchanged, faster, slower, wrong, inconclusive };
constexpr auto enum_names(Change /*tag*/) {
  return std::array{"unchanged", "faster", "slower", "wrong", "inconclusive"};
}

constexpr bool is_regression(Change change) { return change == Change::slower || change == Change::wrong; }

struct FailedRun {
  Subject subject;
  Assignment configuration;
};

struct Judgement {
  Change change = Change::inconclusive;
  std::string reason;               ///< if it is wrong or inconclusive
  std::optional<FailedRun> failed;  ///< if that is not the winner at its own size
};

/// `attempts` are confirmed trials, each from a process of its own. Nothing while another attempt is needed.
std::optional<Judgement> judge_attempts(const Timing& stored, const std::vector<Trial>& attempts);

/// The median of the attempts that have a time.
std::optional<double> typical_seconds(const std::vector<Trial>& attempts);

/// A slowdown to `seconds` stands only if the card's own change, from its stored roofs to today's, does not explain it.
Judgement judge_against_control(const Timing& stored, double seconds, const Roofs& stored_roofs, const Roofs& roofs);

}  // namespace rooftune
