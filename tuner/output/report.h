// Results as text and as JSON.
#pragma once

#include <string>
#include <vector>

#include "tuner/store/records.h"
#include "tuner/support/json.h"

namespace rooftune {

/// A result with the device that it is for.
struct Entry {
  Profile profile;
  Result result;
  std::string stale_reason;  ///< empty while the winner is current
};

/// Where an entry's figures come from: they are measurements only if both its result and its profile are.
Origin origin_of(const Entry& entry);

/// The short table that ends a tune: winner, time with its interval, gain over the default, share of the roof, limiter.
std::string summary_text(const std::vector<Entry>& entries);

/// The sanity report: for each entry the verdict first, then the evidence.
std::string report_text(const std::vector<Entry>& entries);

/// `{"results": [...]}`, the document of `tune --json` and `report --json`.
Json report_json(const std::vector<Entry>& entries);

/// What `run` prints about one configuration.
std::string trial_text(const Subject& subject, const Trial& trial, const Bound& bound);
Json trial_json(const Subject& subject, const Trial& trial, const Bound& bound);

/// A device's roofs, as `calibrate` prints them.
std::string profile_text(const Profile& profile);

/// The shell command that runs this configuration again.
std::string reproducer(const Subject& subject, const Assignment& configuration);

/// The shell command that tunes this problem again.
std::string renewal_command(const Subject& subject);

}  // namespace rooftune
