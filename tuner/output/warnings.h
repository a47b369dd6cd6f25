// A result's warnings, as they are shown.
#pragma once

#include "tuner/output/report.h"

namespace rooftune {

/// A stored warning may end in a reproducer. That names no GPU or store, which are each reader's own, until it is shown.
std::vector<std::string> warnings_of(const Entry& entry);

}  // namespace rooftune
