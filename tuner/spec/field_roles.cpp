#include "tuner/spec/field_roles.h"

#include <algorithm>

namespace rooftune {
namespace {

/// Whether every problem gives the field a value of one of these types.
template <class... Types>
bool is_always(const Spec& spec, const std::string& field) {
  return std::ranges::all_of(spec.problems, [&](const Problem& problem) {
    return (std::holds_alternative<Types>(problem.fields.at(field)) || ...);
  });
}

}  // namespace

std::set<std::string> fixed_fields(const Spec& spec) {
  std::set<std::string> compiled;
  for (const auto* launches : {&spec.setup, &spec.launches}) {
    for (const LaunchSpec& launch : *launches) compiled.merge(launch.kernel.names());
  }
  for (const BufferSpec& buffer : spec.buffers) compiled.merge(buffer.type.names());
  for (const auto& [macro, value] : spec.defines) compiled.merge(value.names());

  std::set<std::string> fixed;
  for (const std::string& field : spec.field_names) {
    if (compiled.contains(field) || !is_always<std::int64_t, double>(spec, field)) fixed.insert(field);
  }
  return fixed;
}

std::set<std::string> size_fields(const Spec& spec) {
  std::set<std::string> in_shapes;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.access == Access::scratch) continue;
    for (const Expression& extent : buffer.shape) in_shapes.merge(extent.names());
  }
  const std::set<std::string> fixed = fixed_fields(spec);
  std::set<std::string> sizes;
  for (const std::string& field : spec.field_names) {
    if (in_shapes.contains(field) && !fixed.contains(field) && is_always<std::int64_t>(spec, field))
      sizes.insert(field);
  }
  return sizes;
}

}  // namespace rooftune
