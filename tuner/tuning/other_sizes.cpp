#include "tuner/tuning/other_sizes.h"

#include <algorithm>

#include "tuner/spec/field_roles.h"
#include "tuner/support/errors.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

constexpr std::int64_t largest_multiple = 1024;

/// A size for a field whose own is `size`: an odd number of times `multiple`.
using Resize = std::int64_t (*)(std::int64_t size, std::int64_t multiple);

std::int64_t just_below(std::int64_t size, std::int64_t multiple) {
  const std::int64_t count = (size - 1) / multiple;
  return (count % 2 == 0 ? count - 1 : count) * multiple;
}

std::int64_t small(std::int64_t size, std::int64_t multiple) {
  constexpr std::int64_t past_a_warp = 37;
  return std::min(just_below(size, multiple), multiple == 1 ? past_a_warp : 3 * multiple);
}

/// The job with the fields resized as oddly as the configuration allows.
std::optional<Job> resized(const Job& job, const Assignment& configuration, const std::set<std::string>& fields,
                           Resize resize) {
  for (std::int64_t multiple = 1; multiple <= largest_multiple; multiple *= 2) {
    Assignment overrides = job.task().problem.fields;
    for (const std::string& field : fields) {
      const std::int64_t size = resize(std::get<std::int64_t>(overrides.at(field)), multiple);
      if (size > 0) overrides[field] = size;
    }
    if (overrides == job.task().problem.fields) break;
    try {
      Job other = job.with_fields(overrides);
      if (!other.space().find(configuration)) continue;
      workload_digest(other);
      return other;
    } catch (const InputError&) {
      continue;  // The spec, or a data file, has no such size.
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Job> at_other_sizes(const Job& job, const Assignment& configuration) {
  const std::set<std::string> fields = size_fields(job.spec());
  std::vector<Job> jobs;
  for (const Resize resize : {just_below, small}) {
    // Each field alone too, since a condition on one would otherwise keep all the others round.
    std::vector<std::set<std::string>> groups{fields};
    for (const std::string& field : fields) groups.push_back({field});
    for (const std::set<std::string>& group : groups) {
      std::optional<Job> other = resized(job, configuration, group, resize);
      const auto is_same = [&](const Job& known) {
        return known.task().problem.fields == other->task().problem.fields;
      };
      if (other && std::ranges::none_of(jobs, is_same)) jobs.push_back(std::move(*other));
    }
  }
  return jobs;
}

}  // namespace rooftune
