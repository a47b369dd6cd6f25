// A result's warnings, as they are shown.
#pragma once

#include "tuner/output/report.h"

namespace rooftune {

/// A stored warning may end in a reproducer. It gets its GPU and store, which are each reader's own, only here.
std::vector<std::string> warnings_of(const Entry& entry);

}  // namespace rooftune
