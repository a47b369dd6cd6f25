// Messages and plans as bytes.
#pragma once

#include <string>

#include "tuner/protocol/messages.h"

namespace rooftune {

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& bytes);
Reply decode_reply(const std::string& bytes);

/// Equal values give equal bytes, so these can be hashed.
std::string encode(const Plan& plan);
std::string encode(const Workload& workload);

/// The plan without what does not affect its meaning: where its source is, and where the spec has each launch.
Plan without_locations(Plan plan);

}  // namespace rooftune
