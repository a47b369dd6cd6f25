#include "tuner/tuning/regression.h"

#include <algorithm>

#include "tuner/output/phrases.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

/// Half-way between no change, which must pass, and 10%, which must fail.
constexpr double allowed_share = 0.05;
/// The time of an empty launch differs by up to 0.3 us between processes, and no number of samples in one shows it.
constexpr double launch_scatter_seconds = 0.4e-6;
/// Calibrations of one card differ by about 1% in their rates.
constexpr double rate_scatter = 0.02;
constexpr int winning_lead = 2;
constexpr std::size_t most_attempts = 4;

double allowance(const Timing& stored) { return std::max(allowed_share * stored.seconds, launch_scatter_seconds); }

/// 1 for slower, -1 for not, and 0 if the scatter of the rounds leaves it open. A low clock or another program only
/// ever adds time, so it leaves a slowdown open, but not a pass.
int vote(const Timing& stored, const Trial& attempt) {
  if (!attempt.timing) return 0;
  const Timing& now = *attempt.timing;
  if (now.seconds <= stored.seconds + allowance(stored)) {
    return now.high_seconds < stored.seconds + (2 * allowance(stored)) ? -1 : 0;
  }
  const bool was_disturbed = attempt.clock_dropped || attempt.card_was_shared;
  return !was_disturbed && now.low_seconds > stored.high_seconds ? 1 : 0;
}

/// So far from the limit that no other process could say otherwise.
bool is_clear_pass(const Timing& stored, const Trial& attempt) {
  return vote(stored, attempt) < 0 && attempt.timing.value().seconds <= stored.seconds + (allowance(stored) / 2);
}

std::string doubt(const Timing& stored, const std::vector<Trial>& attempts) {
  if (std::ranges::any_of(attempts, &Trial::card_was_shared)) return "another program used the GPU during timing";
  if (std::ranges::any_of(attempts, &Trial::clock_dropped)) return "the GPU's clock dropped during timing";
  std::vector<std::string> times;
  for (const Trial& attempt : attempts) {
    if (!attempt.timing) return "the machine failed it: " + attempt.detail;
    times.push_back(timing_text(*attempt.timing));
  }
  return formatted("the times scatter too much to tell: {} stored, and now {}", timing_text(stored), join(times, ", "));
}

}  // namespace

std::optional<double> typical_seconds(const std::vector<Trial>& attempts) {
  std::vector<double> seconds;
  for (const Trial& attempt : attempts) {
    if (attempt.timing) seconds.push_back(attempt.timing->seconds);
  }
  return seconds.empty() ? std::nullopt : std::optional(median(seconds));
}

std::optional<Judgement> judge_attempts(const Timing& stored, const std::vector<Trial>& attempts) {
  int lead = 0;
  for (const Trial& attempt : attempts) {
    if (!attempt.timing && !attempt.is_transient) return Judgement{Change::wrong, failure_text(attempt)};
    lead += vote(stored, attempt);
  }
  if (lead >= winning_lead) return Judgement{Change::slower};
  if (lead <= -winning_lead || (lead < 0 && is_clear_pass(stored, attempts.back()))) {
    const bool is_faster = typical_seconds(attempts) < stored.seconds - allowance(stored);
    return Judgement{is_faster ? Change::faster : Change::unchanged};
  }
  if (attempts.size() < most_attempts) return std::nullopt;
  return Judgement{Change::inconclusive, doubt(stored, attempts)};
}

Judgement judge_against_control(const Timing& stored, double seconds, const Roofs& stored_roofs, const Roofs& roofs) {
  double slowing = 1;
  for (const auto rate : {&Roofs::dram_copy_bytes_per_second, &Roofs::fp32_flops_per_second}) {
    if (const double ratio = stored_roofs.*rate / roofs.*rate; ratio > 1 + rate_scatter)
      slowing = std::max(slowing, ratio);
  }
  const double later_seconds = roofs.launch_seconds - stored_roofs.launch_seconds;
  const double expected_seconds =
      (stored.seconds * slowing) + (later_seconds > launch_scatter_seconds ? later_seconds : 0);
  if (seconds > expected_seconds + allowance(stored) || expected_seconds == stored.seconds) return {Change::slower};
  return {Change::inconclusive,
          formatted("this card is slower than its stored profile, by enough to take {} for the stored {}",
                    duration_text(expected_seconds), duration_text(stored.seconds))};
}

}  // namespace rooftune
