// The sizes at which a winner must also be right before a header offers it for sizes that it was not tuned for.
#pragma once

#include "tuner/tuning/job.h"

namespace rooftune {

/// The job at odd sizes just below its own, at small ones and at about twice its own, or as near to those as the
/// configuration's conditions allow. None if its sizes cannot vary.
std::vector<Job> at_other_sizes(const Job& job, const Assignment& configuration);

/// Changes if an edit to the spec would launch the configuration differently in one of the jobs.
std::string launches_digest(const std::vector<Job>& jobs, const Assignment& configuration);

}  // namespace rooftune
