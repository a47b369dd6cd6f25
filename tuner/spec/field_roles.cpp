#include "tuner/spec/field_roles.h"

#include <algorithm>

namespace rooftune {

bool can_vary(const Spec& spec, const std::string& field) {
  std::set<std::string> compiled;
  for (const auto* launches : {&spec.setup, &spec.launches}) {
    for (const LaunchSpec& launch : *launches) compiled.merge(launch.kernel.names());
  }
  for (const BufferSpec& buffer : spec.buffers) compiled.merge(buffer.type.names());
  for (const auto& [macro, value] : spec.defines) compiled.merge(value.names());
  return !compiled.contains(field) && std::ranges::all_of(spec.problems, [&](const Problem& problem) {
    return std::holds_alternative<std::int64_t>(problem.fields.at(field));
  });
}

std::set<std::string> size_fields(const Spec& spec) {
  std::set<std::string> in_shapes;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.access == Access::scratch) continue;
    for (const Expression& extent : buffer.shape) in_shapes.merge(extent.names());
  }
  std::set<std::string> sizes;
  for (const std::string& field : spec.field_names) {
    if (in_shapes.contains(field) && can_vary(spec, field)) sizes.insert(field);
  }
  return sizes;
}

std::set<std::string> varying_fields(const Spec& spec) {
  std::set<std::string> fields = size_fields(spec);
  fields.insert(spec.varying.begin(), spec.varying.end());
  return fields;
}

std::set<std::string> fixed_fields(const Spec& spec) {
  std::set<std::string> fields(spec.field_names.begin(), spec.field_names.end());
  for (const std::string& field : varying_fields(spec)) fields.erase(field);
  return fields;
}

}  // namespace rooftune
