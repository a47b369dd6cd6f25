#include "tuner/protocol/executable.h"

#include "tuner/support/text.h"

namespace rooftune {

std::vector<Launch> all_launches(const Plan& plan) {
  std::vector<Launch> launches = plan.setup;
  launches.insert(launches.end(), plan.launches.begin(), plan.launches.end());
  return launches;
}

const Buffer* buffer_of(const Constant& constant, const Plan& plan) {
  if (constant.value.size() != 1 || !constant.value.front().member.empty()) return nullptr;
  const auto* name = std::get_if<std::string>(&constant.value.front().value);
  return name == nullptr ? nullptr : find_named(plan.buffers, *name);
}

harness::ScalarFormat format_of(ScalarType type) {
  using harness::Family;
  Family family = is_signed_integer(type) ? Family::signed_integer : Family::unsigned_integer;
  if (is_floating(type)) family = type == ScalarType::bfloat16 ? Family::brain_floating : Family::floating;
  return {.family = family, .bytes = size_bytes(type)};
}

}  // namespace rooftune
