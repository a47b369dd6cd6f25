// What an edit can break besides a winner at its own size, and the header would still ship.
#pragma once

#include "tuner/tuning/examiner.h"
#include "tuner/tuning/regression.h"

namespace rooftune {

/// Verifies a default whose code has changed, unless it failed when `result` was tuned. If the result's winner served
/// other sizes, both that default and a stale winner are verified there too. Nothing if all is right.
std::optional<Judgement> reverify(const Job& job, const Result& result, const std::optional<Assignment>& stale_winner,
                                  Compilers& compilers, Gpu& gpu);

}  // namespace rooftune
