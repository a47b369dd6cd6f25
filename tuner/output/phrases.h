// Figures and phrases that several outputs share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tuner/store/records.h"

namespace rooftune {

/// Nothing if there is no trial or it failed.
std::optional<Timing> timing_of(const std::optional<Trial>& trial);

/// The default's time over the winner's, if both have one.
std::optional<double> gain(const Result& result);

bool default_won(const Result& result);

/// Of every outcome.
std::uint64_t trial_count(const Result& result);

/// The time with a knob's worst value over the time with its best, each with the other knobs tuned.
double knob_worth(const std::vector<ValueTime>& values);

/// The knobs that were tried at several values, the most valuable first.
std::vector<std::string> knobs_by_worth(const Result& result);

/// At most `most` of them, in the order of their values: the best, and the worst so that the knob's worth is kept.
std::vector<ValueTime> best_and_worst(std::vector<ValueTime> values, std::size_t most);

/// The best time with a role's knobs at their defaults, over the best time of all. Nothing if there was no such trial.
std::optional<double> role_worth(const Result& result, const std::string& role);

/// The knobs of each role.
std::map<std::string, std::vector<std::string>> knobs_by_role(const Subject& subject);

/// "1 trial", "2 trials".
std::string counted(std::uint64_t count, const std::string& noun);

/// "square", and " (warm)" where that applies.
std::string problem_text(const Subject& subject);

/// "transpose/square", and " (warm)" where that applies.
std::string subject_text(const Subject& subject);

/// The device's name, with a label unless the figures are measurements of it.
std::string device_text(const Device& device, Origin origin);

/// The knobs, or "(no knobs)".
std::string configuration_text(const Assignment& configuration);

/// "176.1 us to 176.9 us".
std::string interval_text(const Timing& timing);

/// "176.4 us (176.1 us to 176.9 us)".
std::string timing_text(const Timing& timing);

/// "93%".
std::string share_text(double share);

/// "1.70x".
std::string ratio_text(double ratio);

/// Three figures and a decimal prefix: "3.35 TB/s", "20 us", or with no unit "1.05 M".
std::string amount_text(double amount, std::string_view unit);

/// Why the search ended; empty if the result does not say.
std::string stop_text(Stop stop);

/// "verified", "agrees with the default", or for another tool's recording "as recorded".
std::string verification_text(const Subject& subject);

/// The verdict, the share of the roof and the limiter; or what follows from a time under the floor.
std::string verdict_text(const Subject& subject, const Bound& bound, double seconds);

/// The start of a text that may be a whole compiler log, and how much is left out.
std::string clipped(const std::string& text);

/// "wrong_answer: " and the detail.
std::string failure_text(const Trial& trial);

/// "40 correct, 2 faulted".
std::string outcomes_text(const Result& result);

inline constexpr const char* clock_drop_text = "the GPU's clock dropped during timing, so the time may be too long";
inline constexpr const char* shared_card_text =
    "another program used the GPU during timing, so the time may be too long";

}  // namespace rooftune
