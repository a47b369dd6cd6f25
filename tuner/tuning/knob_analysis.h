// What a sweep shows about its knobs.
#pragma once

#include "tuner/tuning/brief.h"

namespace rooftune {

/// Adds the best time with each value of each knob, with each role at its defaults, and with pairs of values of the
/// knobs that matter most. Only trials that may win count.
void add_knob_worths(Result& result, const Space& space, const Briefs& trials);

/// The knobs that never changed the machine code or the launch, in enough pairs of trials that differ in nothing else.
std::vector<std::string> dead_knobs(const Subject& subject, const Space& space, const Briefs& trials);

}  // namespace rooftune
