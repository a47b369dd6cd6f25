#include "tuner/spec/element_type.h"

#include <array>

namespace rooftune {
namespace {

constexpr int max_lanes = 4;

struct ScalarFacts {
  int bytes;
  std::string_view vector_stem;  ///< CUDA's name for its vectors, less the number of lanes
  std::array<std::string_view, 4> other_names;
};

// In the order of ScalarType. The C names are here because one `{type}` often serves a buffer and a template.
constexpr std::array<ScalarFacts, 12> scalar_facts{{
    {1, "char", {"int8_t", "signed char"}},
    {1, "uchar", {"uint8_t", "unsigned char"}},
    {2, "short", {"int16_t"}},
    {2, "ushort", {"uint16_t", "unsigned short"}},
    {4, "int", {"int32_t"}},
    {4, "uint", {"uint32_t", "unsigned int", "unsigned"}},
    {8, "longlong", {"int64_t", "long long", "long"}},
    {8, "ulonglong", {"uint64_t", "unsigned long long", "unsigned long", "ulong"}},
    {2, "half", {"float16", "__half"}},
    {2, "bfloat16", {"__nv_bfloat16", "nv_bfloat16"}},
    {4, "float", {"float32"}},
    {8, "double", {"float64"}},
}};
static_assert(scalar_facts.size() == enum_names(ScalarType{}).size());

const ScalarFacts& facts_of(ScalarType type) { return scalar_facts.at(static_cast<std::size_t>(type)); }

std::optional<ScalarType> scalar_named(std::string_view name) {
  if (name.empty()) return std::nullopt;
  for (std::size_t index = 0; index < scalar_facts.size(); ++index) {
    const auto type = static_cast<ScalarType>(index);
    if (name == name_of(type) || name == facts_of(type).vector_stem) return type;
    for (const std::string_view other : facts_of(type).other_names) {
      if (name == other) return type;
    }
  }
  return std::nullopt;
}

}  // namespace

int size_bytes(ScalarType type) { return facts_of(type).bytes; }

int size_bytes(ElementType type) { return size_bytes(type.scalar) * type.lanes; }

bool is_floating(ScalarType type) { return type >= ScalarType::float16; }

bool is_signed_integer(ScalarType type) {
  using enum ScalarType;
  return type == int8 || type == int16 || type == int32 || type == int64;
}

std::optional<ElementType> element_type_named(std::string_view name) {
  if (const auto scalar = scalar_named(name)) return ElementType{*scalar, 1};
  if (name.empty()) return std::nullopt;
  const int lanes = name.back() - '0';
  const auto scalar = scalar_named(name.substr(0, name.size() - 1));
  if (!scalar || lanes < 1 || lanes > max_lanes) return std::nullopt;
  return ElementType{*scalar, lanes};
}

std::string to_text(ElementType type) {
  if (type.lanes == 1) return std::string(name_of(type.scalar));
  return std::string(facts_of(type.scalar).vector_stem) + std::to_string(type.lanes);
}

}  // namespace rooftune
