#include "tuner/tuning/other_sizes.h"

#include <algorithm>

#include "tuner/protocol/encoding.h"
#include "tuner/spec/field_roles.h"
#include "tuner/support/errors.h"
#include "tuner/support/hash.h"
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

std::int64_t twice(std::int64_t size, std::int64_t multiple) { return ((2 * size / multiple) | 1) * multiple; }

/// The measuring worker holds each data set's buffers, and a candidate's.
bool fits_in_memory(const Job& job) {
  const Workload workload = make_workload(job.task(), job.baseline(), sweep_seed);
  double bytes = 0;
  for (const Buffer& buffer : workload.buffers)
    bytes += static_cast<double>(logical_elements(buffer)) * size_bytes(buffer.type);
  return bytes * static_cast<double>(workload.data.size() + 2) < static_cast<double>(job.task().device.memory_bytes);
}

/// The job with the fields resized as oddly as the configuration allows.
std::optional<Job> resized(const Job& job, const Assignment& configuration, const std::set<std::string>& fields,
                           Resize resize) {
  for (std::int64_t multiple = 1; multiple <= largest_multiple; multiple *= 2) {
    Assignment overrides = job.task().problem.fields;
    for (const std::string& field : fields) {
      const std::int64_t size = resize(std::get<std::int64_t>(overrides.at(field)), multiple);
      if (size > 0 && std::get<std::int64_t>(overrides.at(field)) > 0) overrides[field] = size;
    }
    if (overrides == job.task().problem.fields) break;
    try {
      Job other = job.with_fields(overrides);
      if (!other.space().find(configuration)) continue;
      workload_digest(other);  // It throws if a data file does not fit.
      if (resize == twice && !fits_in_memory(other)) break;
      return other;
    } catch (const InputError&) {
      continue;  // The spec, or a data file, has no such size.
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Job> at_other_sizes(const Job& job, const Assignment& configuration) {
  const std::set<std::string> fields = varying_fields(job.spec());
  std::vector<Job> jobs;
  for (const Resize resize : {just_below, small, twice}) {
    // Each field alone too, since a condition on one would otherwise keep all the others round.
    std::vector<std::set<std::string>> groups;
    if (resize != twice) groups.push_back(fields);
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

std::string launches_digest(const std::vector<Job>& jobs, const Assignment& configuration) {
  std::string result;
  for (const Job& job : jobs) {
    Plan plan = without_locations(make_plan(job.task(), configuration));
    plan.knobs.clear();
    result = digest({result, encode(plan)});
  }
  return result;
}

}  // namespace rooftune
