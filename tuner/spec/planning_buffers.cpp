// Buffers, their layouts, and the views over them.
#include <functional>
#include <numeric>

#include "tuner/spec/planning_parts.h"

namespace rooftune {

std::int64_t logical_elements(const Buffer& buffer) {
  return std::reduce(buffer.shape.begin(), buffer.shape.end(), std::int64_t{1}, std::multiplies());
}

namespace planner {
namespace {

/// More than any device holds, and few enough that sizes in bytes cannot overflow.
constexpr std::int64_t max_elements = std::int64_t{1} << 56;

[[noreturn]] void reject_size(const Expression& cause) {
  throw InputError("{}: makes a buffer of more than 2**56 elements (check the sizes)", cause.origin());
}

ElementType plan_type(const TextTemplate& text, const Assignment& scope) {
  const std::string name = text.evaluate(scope);
  if (const auto type = element_type_named(name)) return *type;
  if (scope.contains(name))
    throw InputError(R"({0}: unknown type "{1}" (did you mean "{{{1}}}"?))", text.origin(), name);
  const auto known = enum_names(ScalarType{});
  throw InputError(R"({}: unknown type "{}"{})", text.origin(), name, suggestion(name, {known.begin(), known.end()}));
}

Layout dense_layout(const std::vector<std::int64_t>& shape, const BufferSpec& spec) {
  Layout layout{.strides = shape, .elements = 1};
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] > max_elements / layout.elements) reject_size(spec.shape[axis]);
    layout.strides[axis] = layout.elements;
    layout.elements *= shape[axis];
  }
  return layout;
}

/// Each stride must step over all that the smaller strides reach. That of an extent of 1 is never taken.
void check_overlap(const Buffer& buffer, const BufferSpec& spec) {
  const std::vector<std::int64_t>& strides = buffer.layout.strides;
  std::multimap<std::int64_t, std::size_t> axes;
  for (std::size_t axis = strides.size(); axis-- > 0;) {
    if (buffer.shape[axis] > 1) axes.emplace(strides[axis], axis);
  }
  std::int64_t reach = 1;
  for (const auto& [stride, axis] : axes) {
    if (stride < reach) {
      throw InputError("{}: is {}, so elements overlap (make it at least {})", spec.strides[axis].origin(), stride,
                       reach);
    }
    if (stride > max_elements / buffer.shape[axis]) reject_size(spec.strides[axis]);
    reach += stride * (buffer.shape[axis] - 1);
  }
}

/// The first and last elements catch most mistakes, at no cost.
void check_ends(const Buffer& buffer, const Expression& offset, Assignment scope) {
  const std::vector<std::string> indices = index_names(buffer.shape.size());
  for (const bool is_last : {false, true}) {
    for (std::size_t axis = 0; axis < indices.size(); ++axis)
      scope[indices[axis]] = is_last ? buffer.shape[axis] - 1 : 0;
    const std::int64_t place = offset.evaluate_integer(scope);
    if (place < 0 || place >= buffer.layout.elements) {
      throw InputError(R"({}: puts the {} element at {}, outside the "size" of {})", offset.origin(),
                       is_last ? "last" : "first", place, buffer.layout.elements);
    }
  }
}

/// Why CUDA cannot make this view, or "".
std::string view_obstacle(const View& view, const Buffer& buffer) {
  const ScalarType scalar = buffer.type.scalar;
  if (size_bytes(scalar) > 4 || scalar == ScalarType::bfloat16 || buffer.type.lanes == 3) {
    return formatted("CUDA has no format for {} (use 1, 2 or 4 lanes of half, float or an integer of up to 32 bits)",
                     to_text(buffer.type));
  }
  if (view.normalized_values && (is_floating(scalar) || size_bytes(scalar) > 2)) {
    return formatted(R"("normalized_values" needs integers of 8 or 16 bits, not {})", to_text(buffer.type));
  }
  if (view.filter == Filter::linear && !is_floating(scalar) && !view.normalized_values) {
    return R"(a "linear" filter cannot give integers (use "point", or "normalized_values": true))";
  }
  if (buffer.layout.strides.empty() || buffer.layout.strides.back() != 1) {
    return formatted(R"("{}" is not stored in rows (give it a "pitch", or pass only an array that views it))",
                     buffer.name);
  }
  return "";
}

}  // namespace

Buffer plan_dense_buffer(const BufferSpec& spec, const Assignment& scope) {
  Buffer buffer{.name = spec.name, .access = spec.access};
  buffer.type = plan_type(spec.type, scope);
  for (const Expression& extent : spec.shape) buffer.shape.push_back(integer_from(1, extent, scope));
  buffer.layout = dense_layout(buffer.shape, spec);
  if (spec.initial_value) buffer.initial_value = element_value(*spec.initial_value, scope, buffer.type.scalar);
  if (spec.relative_tolerance) buffer.tolerance.relative = number_from(0, *spec.relative_tolerance, scope);
  if (spec.absolute_tolerance) buffer.tolerance.absolute = number_from(0, *spec.absolute_tolerance, scope);
  return buffer;
}

Buffer plan_buffer(const BufferSpec& spec, const Assignment& scope) {
  Buffer buffer = plan_dense_buffer(spec, scope);
  buffer.layout = {};
  for (const Expression& stride : spec.strides) buffer.layout.strides.push_back(integer_from(1, stride, scope));
  check_overlap(buffer, spec);
  buffer.layout.elements = integer_from(logical_elements(buffer), spec.elements, scope);
  if (buffer.layout.elements > max_elements) reject_size(spec.elements);
  if (spec.offset) {
    check_ends(buffer, *spec.offset, scope);
    buffer.layout.offset_code = offset_code(*spec.offset, buffer, scope);
  }
  return buffer;
}

void check_views(const Plan& plan, const Spec& spec) {
  for (const View& view : plan.views) {
    const std::string obstacle = view_obstacle(view, *find_named(plan.buffers, view.buffer));
    if (obstacle.empty()) continue;
    throw InputError("{}: {}.{}: {}", spec.label, view.is_surface ? "surfaces" : "textures", view.name, obstacle);
  }
}

}  // namespace planner
}  // namespace rooftune
