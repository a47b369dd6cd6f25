#include "tuner/spec/element_type.h"

#include <gtest/gtest.h>

namespace rooftune {
namespace {

TEST(ElementTypes, HaveCudasNamesAndSizes) {
  for (const auto& [name, bytes] : {std::pair{"uchar4", 4},
                                    {"int8", 1},
                                    {"int4", 16},
                                    {"float3", 12},
                                    {"float16", 2},
                                    {"unsigned int", 4},
                                    {"bfloat162", 4},
                                    {"ulonglong2", 16},
                                    {"int64_t", 8}}) {
    EXPECT_EQ(size_bytes(element_type_named(name).value()), bytes) << name;
  }
}

TEST(ElementTypes, AreNotGuessedFromOtherNames) {
  for (const char* name : {"", "4", "float0", "float5", "Float", "int128"})
    EXPECT_FALSE(element_type_named(name)) << name;
}

TEST(ElementTypes, AreReadBackFromTheirText) {
  for (const char* scalar : enum_names(ScalarType{})) {
    for (const int lanes : {1, 2, 3, 4}) {
      const ElementType type{enum_named<ScalarType>(scalar).value(), lanes};
      EXPECT_EQ(element_type_named(to_text(type)), type) << to_text(type);
    }
  }
}

}  // namespace
}  // namespace rooftune
