#include "tuner/compile/binding.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "tuner/support/errors.h"

namespace rooftune {
namespace {

using harness::Family;
using harness::ScalarFormat;
using harness::Slot;

constexpr int bits_per_byte = 8;

bool is_floating(ScalarFormat format) {
  return format.family == Family::floating || format.family == Family::brain_floating;
}

std::string type_text(ScalarFormat format) {
  switch (format.family) {
    case Family::boolean: return "a bool";
    case Family::signed_integer: return formatted("an int{}", bits_per_byte * format.bytes);
    case Family::unsigned_integer: return formatted("a uint{}", bits_per_byte * format.bytes);
    case Family::floating:
      if (format.bytes == sizeof(__half)) return "a half";
      return format.bytes == sizeof(float) ? "a float" : "a double";
    case Family::brain_floating: return "a bfloat16";
    case Family::pointer: return "a pointer";
    case Family::other: break;
  }
  return "a struct or array";
}

/// Bytes, vectors and structs may view any buffer, and an integer may hold a whole vector.
bool can_point_at(ScalarFormat pointee, ElementType type) {
  const ScalarFormat scalar = format_of(type.scalar);
  if (is_floating(pointee)) return pointee.family == scalar.family && pointee.bytes == scalar.bytes;
  if (!is_integer(pointee) || pointee.bytes == 1) return true;
  return (is_integer(scalar) && pointee.bytes == scalar.bytes) || (type.lanes > 1 && pointee.bytes == size_bytes(type));
}

void check_name(const std::string& name, const Slot& slot, const Plan& plan, const std::string& field) {
  if (const Buffer* buffer = find_named(plan.buffers, name)) {
    if (slot.format.family != Family::pointer) {
      throw InputError("{}: \"{}\" is a buffer, but the kernel takes {} here (are the arguments in order?)", field,
                       name, type_text(slot.format));
    }
    if (!can_point_at(slot.pointee, buffer->type)) {
      throw InputError("{}: \"{}\" holds {}, but the kernel takes a pointer to {} here (change the buffer's type)",
                       field, name, to_text(buffer->type), type_text(slot.pointee));
    }
  } else if (find_named(plan.views, name) == nullptr) {
    throw InputError("{}: \"{}\" is not a buffer, texture or surface{}", field, name,
                     suggestion(name, names_in(plan.buffers)));
  } else if (slot.format.family != Family::unsigned_integer || slot.format.bytes != sizeof(std::uint64_t)) {
    throw InputError("{}: \"{}\" is a texture or surface, but the kernel takes {} here", field, name,
                     type_text(slot.format));
  }
}

template <class Number>
std::string bytes_of(Number number) {
  std::string bytes(sizeof number, '\0');
  std::memcpy(bytes.data(), &number, sizeof number);
  return bytes;
}

/// Nothing if the number would become infinite.
std::optional<std::string> pack_real(double number, ScalarFormat format) {
  const auto unless_infinite = [](auto rounded) {
    return std::isinf(static_cast<float>(rounded)) ? std::nullopt : std::optional(bytes_of(rounded));
  };
  if (format.bytes == sizeof(double)) return bytes_of(number);
  if (std::abs(number) > std::numeric_limits<float>::max()) return std::nullopt;
  if (format.bytes == sizeof(float)) return bytes_of(static_cast<float>(number));
  if (format.family == Family::brain_floating) return unless_infinite(__double2bfloat16(number));
  return unless_infinite(__double2half(number));
}

/// Nothing if the format cannot hold the value.
std::optional<std::string> pack_number(const Scalar& value, ScalarFormat format) {
  const auto* integer = std::get_if<std::int64_t>(&value);
  const auto* real = std::get_if<double>(&value);
  double number = value == Scalar(true) ? 1 : 0;
  if (integer != nullptr) number = static_cast<double>(*integer);
  if (real != nullptr) number = *real;

  if (is_floating(format)) return pack_real(number, format);
  if (format.family == Family::other || number != std::floor(number)) return std::nullopt;
  const bool is_signed = format.family == Family::signed_integer;
  int value_bits = std::min((bits_per_byte * format.bytes) - (is_signed ? 1 : 0), 63);
  if (!is_integer(format)) value_bits = format.family == Family::boolean ? 1 : 0;  // a pointer may only be null
  const double limit = std::ldexp(1, value_bits);
  const bool is_too_large = number >= limit && (integer == nullptr || value_bits < 63);
  if (is_too_large || number < (is_signed ? -limit : 0)) return std::nullopt;
  return bytes_of(integer != nullptr ? *integer : static_cast<std::int64_t>(number)).substr(0, format.bytes);
}

/// Takes slots from the front of the table as it packs values.
class Packer {
 public:
  Packer(const Plan& plan, std::span<const Slot> slots) : plan_(&plan), slots_(slots) {}

  Slot next_slot() { return slots_[taken_++]; }

  Packed pack(const Argument& argument, const std::string& field) {
    const Slot whole = next_slot();
    Packed packed{.value = {std::string(whole.format.bytes, '\0')}};
    for (const Operand& operand : argument) {
      const Slot slot = operand.member.empty() ? whole : next_slot();
      const std::string where = field + operand.member;
      if (const auto* name = std::get_if<std::string>(&operand.value)) {
        check_name(*name, slot, *plan_, where);
        packed.patches.push_back({.offset = slot.offset, .name = *name});
      } else if (operand.declared_type && is_floating(*operand.declared_type) != is_floating(slot.format)) {
        throw InputError("{}: is declared as {}, but the kernel takes {} here (are the arguments in order?)", where,
                         name_of(*operand.declared_type), type_text(slot.format));
      } else if (const auto bytes = pack_number(operand.value, slot.format)) {
        packed.value.bytes.replace(slot.offset, bytes->size(), *bytes);
      } else {
        throw InputError("{}: {} does not fit, since the kernel takes {} here ({})", where, to_text(operand.value),
                         type_text(slot.format),
                         slot.format.family == Family::other ? "give its members" : "are the arguments in order?");
      }
    }
    return packed;
  }

 private:
  const Plan* plan_;
  std::span<const Slot> slots_;
  std::size_t taken_ = 0;
};

BoundConstant bind_constant(const Constant& constant, const std::string& symbol, const Plan& plan, Packer& packer) {
  const std::string field = "constants." + constant.symbol;
  const Buffer* buffer = buffer_of(constant, plan);
  const ScalarFormat format = Packer(packer).next_slot().format;
  if (buffer == nullptr || format.family == Family::pointer) {
    return {.symbol = symbol, .packed = packer.pack(constant.value, field)};
  }
  packer.next_slot();
  const std::int64_t bytes = buffer->layout.elements * size_bytes(buffer->type);
  if (bytes > format.bytes) {
    throw InputError("{}: \"{}\" has {} bytes, but the symbol only {} (enlarge the symbol)", field, buffer->name, bytes,
                     format.bytes);
  }
  return {.symbol = symbol, .buffer = buffer->name};
}

}  // namespace

void bind_arguments(Executable& executable, std::span<const Slot> slots, std::span<const std::string> symbols) {
  Packer packer(executable.plan, slots);
  auto symbol = symbols.begin();
  for (const Launch& launch : all_launches(executable.plan)) {
    const auto parameters = static_cast<std::size_t>(packer.next_slot().offset);
    if (parameters != launch.arguments.size()) {
      throw InputError("{}: has {} entries, but {} takes {} (give one for each parameter)", arguments_field(launch),
                       launch.arguments.size(), launch.kernel, parameters);
    }
    BoundLaunch& bound = executable.launches.emplace_back(BoundLaunch{.symbol = *symbol++});
    for (std::size_t index = 0; index < parameters; ++index) {
      bound.parameters.push_back(
          packer.pack(launch.arguments[index], formatted("{}[{}]", arguments_field(launch), index)));
    }
  }
  for (const Constant& constant : executable.plan.constants) {
    executable.constants.push_back(bind_constant(constant, *symbol++, executable.plan, packer));
  }
}

}  // namespace rooftune
