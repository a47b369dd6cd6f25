// The sizes at which a winner must also be right before a header offers it for sizes that it was not tuned for.
#pragma once

#include "tuner/tuning/job.h"

namespace rooftune {

/// The job at an odd size just below its own and at a small one, or as near to those as the configuration's conditions
/// allow. None if its sizes cannot vary.
std::vector<Job> at_other_sizes(const Job& job, const Assignment& configuration);

}  // namespace rooftune
