#include "tuner/spec/spec.h"

namespace rooftune {

bool has_reference(const Spec& spec) { return !spec.reference.launches.empty() || !spec.reference.files.empty(); }

Assignment device_facts(const Device& device) {
  return {{"sm_count", std::int64_t{device.sm_count}},
          {"compute_capability", std::int64_t{device.compute_capability}},
          {"max_threads_per_block", std::int64_t{device.max_threads_per_block}},
          {"max_threads_per_sm", std::int64_t{device.max_threads_per_sm}},
          {"max_shared_bytes", std::int64_t{device.max_shared_bytes}},
          {"shared_bytes_per_sm", std::int64_t{device.shared_bytes_per_sm}},
          {"l2_bytes", device.l2_bytes}};
}

}  // namespace rooftune
