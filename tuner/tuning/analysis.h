#pragma once

#include "tuner/tuning/brief.h"

namespace rooftune {

/// Adds what the whole sweep shows: outcomes, failures, what each knob and role was worth, dead knobs, and warnings.
void analyze(Result& result, const Space& space, const Briefs& trials);

}  // namespace rooftune
