#include <cstring>

#include "tuner/compile/tests/compiling.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Binding : public Compiling {
 protected:
  static Example call(const std::string& parameters, const std::string& arguments, const std::string& types = "") {
    return launch_of(formatted("{}\n__global__ void kernel({}) {{}}", types, parameters), "kernel", arguments);
  }

  [[nodiscard]] std::vector<Packed> parameters_of(const Example& example) const {
    return executable(example).launches.at(0).parameters;
  }
};

template <class Value>
Value unpacked(const Packed& packed) {
  Value value{};
  EXPECT_EQ(packed.value.bytes.size(), sizeof value);
  std::memcpy(&value, packed.value.bytes.data(), std::min(sizeof value, packed.value.bytes.size()));
  return value;
}

TEST_F(Binding, ANumberIsConvertedToItsParametersType) {
  const auto packed =
      parameters_of(call("signed char, unsigned short, long long, float, double, bool, int, const float*",
                         R"(-128, 65535, "2**62 + 1", 3, 0.1, true, "8 / 2", 0)"));
  EXPECT_EQ(unpacked<std::int8_t>(packed.at(0)), -128);
  EXPECT_EQ(unpacked<std::uint16_t>(packed.at(1)), 65535);
  EXPECT_EQ(unpacked<std::int64_t>(packed.at(2)), (std::int64_t{1} << 62) + 1);
  EXPECT_EQ(unpacked<float>(packed.at(3)), 3);
  EXPECT_EQ(unpacked<double>(packed.at(4)), 0.1);
  EXPECT_TRUE(unpacked<bool>(packed.at(5)));
  EXPECT_EQ(unpacked<int>(packed.at(6)), 4);
  EXPECT_EQ(unpacked<std::uintptr_t>(packed.at(7)), 0);
}

TEST_F(Binding, TheLargestIntegerFitsALongLong) {
  EXPECT_EQ(unpacked<std::int64_t>(parameters_of(call("long long", "9223372036854775807")).at(0)), INT64_MAX);
}

TEST_F(Binding, HalvesAndEnumerationsTakeNumbers) {
  const auto packed = parameters_of(call("__half, __nv_bfloat16, Mode", "1.5, -2, 200", R"(#include <cuda_bf16.h>
#include <cuda_fp16.h>
enum class Mode : unsigned char { last = 200 };)"));
  EXPECT_EQ(unpacked<std::uint16_t>(packed.at(0)), 0x3E00);
  EXPECT_EQ(unpacked<std::uint16_t>(packed.at(1)), 0xC000);
  EXPECT_EQ(unpacked<std::uint8_t>(packed.at(2)), 200);
}

constexpr const char* frame_type =
    "struct Frame { char tag; struct { double x; } pose; short steps[3]; float* data; };";

TEST_F(Binding, AStructIsLaidOutAsTheHostWouldWithMissingMembersZero) {
  struct Frame {
    char tag;
    double x;
    std::array<std::int16_t, 3> steps;
    float* data;
  };
  const Packed packed =
      parameters_of(call("const Frame", R"({"data": "output", "pose": {"x": 2.5}, "steps": [7, -8]})", frame_type))
          .at(0);
  const auto frame = unpacked<Frame>(packed);
  EXPECT_EQ(frame.tag, 0);
  EXPECT_EQ(frame.x, 2.5);
  EXPECT_THAT(frame.steps, ::testing::ElementsAre(7, -8, 0));
  EXPECT_THAT(packed.patches, ::testing::ElementsAre(::testing::FieldsAre(offsetof(Frame, data), "output")));
}

TEST_F(Binding, AStructsFaultsNameTheMember) {
  EXPECT_THAT(fault_of(call("Frame", R"({"pose": {"y": 1}})", frame_type)), StartsWith("launches[0].args[0].pose.y: "));
  EXPECT_THAT(fault_of(call("Frame", R"({"tag": 300})", frame_type)), StartsWith("launches[0].args[0].tag: 300"));
  EXPECT_THAT(fault_of(call("Frame", "1", frame_type)), HasSubstr("give its members"));
}

TEST_F(Binding, TooManyElementsNeverSpillIntoTheNextMember) {
  EXPECT_THAT(fault_of(call("Pair", R"({"first": [1, 2, 3]})", "struct Pair { int first[2]; int second; };")),
              StartsWith("launches[0].args[0].first[2]: "));
}

TEST_F(Binding, ANumberThatDoesNotFitIsAFault) {
  for (const auto& [type, number] : std::vector<std::pair<std::string, std::string>>{
           {"int", "2147483648"}, {"int", "0.5"}, {"unsigned", "-1"}, {"bool", "2"}, {"float*", "4"}}) {
    EXPECT_THAT(fault_of(call(type, number)), StartsWith("launches[0].args[0]: " + number + " does not fit"));
  }
}

TEST_F(Binding, ANumberNeverBecomesInfinite) {
  EXPECT_THAT(fault_of(call("float", "1.5e300")), HasSubstr("does not fit"));
}

TEST_F(Binding, TheNumberOfArgumentsMustMatch) {
  EXPECT_THAT(fault_of(call("float*, int", R"("output")")),
              StartsWith("launches[0].args: has 1 entries, but kernel takes 2"));
  EXPECT_THAT(fault_of(call("float*", R"("output", 1)")),
              StartsWith("launches[0].args: has 2 entries, but kernel takes 1"));
}

TEST_F(Binding, ABufferNeedsAPointerToItsType) {
  EXPECT_THAT(fault_of(call("int, float*", R"("output", 0)")),
              AllOf(StartsWith(R"(launches[0].args[0]: "output" is a buffer)"), HasSubstr("in order?")));
  EXPECT_THAT(fault_of(call("double*", R"("output")")),
              HasSubstr("holds float, but the kernel takes a pointer to a double"));
  EXPECT_THAT(fault_of(call("const float*", R"("counts")")), HasSubstr(R"("counts" holds int32)"));
}

TEST_F(Binding, BytesVectorsAndQualifiedPointersMayViewABuffer) {
  EXPECT_EQ(build(call("void*, char*, float4*, const volatile float* __restrict__, unsigned*",
                       R"("output", "output", "output", "output", "counts")"))
                .error,
            "");
}

TEST_F(Binding, ATextureNeedsAHandle) {
  const std::string texture = R"("textures": {"view": {"buffer": "counts"}})";
  EXPECT_EQ(parameters_of(with(call("cudaTextureObject_t", R"("view")"), texture)).at(0).patches.at(0).name, "view");
  EXPECT_THAT(fault_of(with(call("int*", R"("view")"), texture)), HasSubstr("is a texture or surface"));
}

TEST_F(Binding, AConstantTakesABufferThatFitsOrAValue) {
  const Example example = call("", "", "__constant__ int large[8], small[7]; __device__ float gain;");
  EXPECT_EQ(executable(with(example, R"("constants": {"large": "counts"})")).constants.at(0).buffer, "counts");
  EXPECT_EQ(unpacked<float>(executable(with(example, R"("constants": {"gain": 2})")).constants.at(0).packed), 2);
  EXPECT_THAT(fault_of(with(example, R"("constants": {"small": "counts"})")),
              StartsWith(R"(constants.small: "counts" has 32 bytes, but the symbol only 28)"));
  EXPECT_THAT(fault_of(with(example, R"("constants": {"absent": 1})")), StartsWith("constants.absent: "));
}

}  // namespace
}  // namespace rooftune::testing
