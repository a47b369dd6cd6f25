// The element types of buffers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "models/enum_names.h"

namespace rooftune {

enum class ScalarType : std::uint8_t {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float16,
  bfloat16,
  float32,
  float64
};
constexpr auto enum_names(ScalarType /*tag*/) {
  return std::array{"int8",  "uint8",  "int16", "uint16",   "int32", "uint32",
                    "int64", "uint64", "half",  "bfloat16", "float", "double"};
}

struct ElementType {
  ScalarType scalar = ScalarType::float32;
  int lanes = 1;

  bool operator==(const ElementType&) const = default;
};

int size_bytes(ScalarType type);
int size_bytes(ElementType type);
bool is_floating(ScalarType type);
bool is_signed_integer(ScalarType type);

/// "float4", "uint16", "uchar4"...; nothing for an unknown name.
std::optional<ElementType> element_type_named(std::string_view name);

/// A name that `element_type_named` takes.
std::string to_text(ElementType type);

}  // namespace rooftune
