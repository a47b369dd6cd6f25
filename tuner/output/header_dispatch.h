// A kernel's `dispatch`: the rules that the common search needs, generated from the spec.
#pragma once

#include <string>
#include <vector>

#include "tuner/output/header_functions.h"

namespace rooftune {

/// Why the kernel can have no `dispatch`; empty if it can.
std::string dispatch_obstacle(const Spec& spec, const Functions& functions);

/// `candidates` names structs. Of two that match equally well, the earlier is chosen.
std::string dispatch_text(const Spec& spec, const std::vector<std::string>& candidates, const Functions& functions);

}  // namespace rooftune
