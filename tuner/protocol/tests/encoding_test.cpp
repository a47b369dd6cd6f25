#include "tuner/protocol/encoding.h"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <future>
#include <limits>

#include "tuner/protocol/channel.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

template <class Message>
Message delivered(const Message& message) {
  if constexpr (requires { typename Message::Answer; }) {
    return std::get<Message>(decode_request(encode(Request(message))));
  } else {
    return std::get<Message>(decode_reply(encode(Reply(message))));
  }
}

Plan example_plan() {
  return {.source = "/project/scale.cuh",
          .macros = {{"N", "4"}},
          .knobs = {{"flag", true}, {"least", std::numeric_limits<std::int64_t>::min()}, {"name", "1"}, {"whole", 1.0}},
          .buffers = {{.name = "image",
                       .type = {.scalar = ScalarType::float16, .lanes = 2},
                       .shape = {3, 5},
                       .access = Access::scratch,
                       .layout = {.strides = {8, 1}, .elements = 24},
                       .clear = true,
                       .initial_value = 0.1,
                       .tolerance = {.absolute = 0}}},
          .views = {{.name = "view", .buffer = "image", .in_array = true, .address = AddressMode::mirror}},
          .setup_reuse = 2.5,
          .launches = {{.kernel = "scale<Config>",
                        .grid = {std::int64_t{1} << 40, 2, 3},
                        .arguments = {{{.member = ".x", .value = "image"}}},
                        .field = "launches[0]"}}};
}

TEST(Encoding, APlanKeepsItsValuesAndTheirTypes) {
  const Plan plan = delivered(Build{.plan = example_plan()}).plan;
  EXPECT_EQ(plan.knobs, example_plan().knobs);
  EXPECT_EQ(plan.macros.at("N"), "4");
  const Buffer& buffer = plan.buffers.at(0);
  EXPECT_EQ(buffer.type, (ElementType{ScalarType::float16, 2}));
  EXPECT_EQ(buffer.initial_value, 0.1);
  EXPECT_EQ(buffer.tolerance.absolute, 0);
  EXPECT_EQ(buffer.tolerance.relative, std::nullopt);
  EXPECT_EQ(plan.views.at(0).address, AddressMode::mirror);
  EXPECT_EQ(plan.launches.at(0).grid[0], std::int64_t{1} << 40);
  EXPECT_EQ(plan.launches.at(0).arguments.at(0).at(0).member, ".x");
}

TEST(Encoding, BinariesAndSourcesNeedNotBeUtf8) {
  const std::string bytes("\0\xFF\xC3", 3);
  const Measure measure =
      delivered(Measure{.executable = {.cubin = {bytes}}, .cache = CacheMode::warm, .loser_seconds = 1e-6});
  EXPECT_EQ(measure.executable.cubin.bytes, bytes);
  EXPECT_EQ(measure.cache, CacheMode::warm);
  EXPECT_EQ(measure.loser_seconds, 1e-6);
  EXPECT_EQ(delivered(Build{.sources = {.files = {{"latin1.h", bytes}}}}).sources.files.at("latin1.h"), bytes);
  EXPECT_EQ(delivered(Built{.log = bytes}).log, bytes);
}

TEST(Encoding, AWorkloadKeepsItsSeedAndNestedPlans) {
  const Fill fill{.kind = FillKind::launch, .parameters = {-1, 1}, .plan = example_plan()};
  const Prepare prepare = delivered(Prepare{.workload = {.seed = UINT64_MAX, .data = {{.inputs = {fill}}}},
                                            .fills = {{{"image", {.code_digest = "abc"}}}}});
  EXPECT_EQ(prepare.workload.seed, UINT64_MAX);
  EXPECT_EQ(prepare.workload.data.at(0).inputs.at(0).plan.value().setup_reuse, 2.5);
  EXPECT_EQ(prepare.fills.at(0).at("image").code_digest, "abc");
  EXPECT_FALSE(prepare.reference);
}

TEST(Encoding, MessagesWithoutMembersKeepTheirKind) {
  EXPECT_TRUE(std::holds_alternative<ListDevices>(decode_request(encode(Request(ListDevices{})))));
  EXPECT_TRUE(std::holds_alternative<DescribeCompiler>(decode_request(encode(Request(DescribeCompiler{})))));
}

TEST(Encoding, RepliesKeepEveryDigit) {
  const Measurement sent{.outcome = Outcome::faulted, .seconds = {{1e-6 / 3}, {}}, .worker_spoiled = true};
  const Measurement measurement = delivered(sent);
  EXPECT_EQ(measurement.outcome, Outcome::faulted);
  EXPECT_EQ(measurement.seconds, sent.seconds);
  EXPECT_TRUE(measurement.worker_spoiled);
  EXPECT_EQ(delivered(testing::example_profile()).device.memory_bytes, 80'000'000'000);
  EXPECT_TRUE(delivered(Refusal{.is_input_error = true}).is_input_error);
}

TEST(Encoding, WithoutLocationsAPlanDiffersOnlyByItsMeaning) {
  Plan other = example_plan();
  other.source = "/elsewhere/scale.cuh";
  other.launches[0].field = "launches[1]";
  EXPECT_EQ(encode(without_locations(other)), encode(without_locations(example_plan())));
  other.launches[0].shared_bytes = 4;
  EXPECT_NE(encode(without_locations(other)), encode(without_locations(example_plan())));
}

class Channel : public ::testing::Test {
 public:
  Channel() {
    std::array<int, 2> ends{};
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    near = Descriptor(ends[0]);
    far = Descriptor(ends[1]);
  }

  Descriptor near;
  Descriptor far;
};

TEST_F(Channel, FramesOfAnySizeArriveWholeAndInOrder) {
  const std::string large(5'000'000, 'x');
  auto sent =
      std::async(std::launch::async, [&] { return send_frame(far.number(), large) && send_frame(far.number(), ""); });
  EXPECT_TRUE(receive_frame(near.number()) == large);
  EXPECT_EQ(receive_frame(near.number()), "");
  EXPECT_TRUE(sent.get());
}

TEST_F(Channel, AnEndThatGoesInTheMiddleOfAFrameIsNoticed) {
  ASSERT_TRUE(far.write(std::string("\x09\0\0\0\0\0\0\0", 8) + "half"));
  far = Descriptor();
  EXPECT_EQ(receive_frame(near.number()), std::nullopt);
  EXPECT_FALSE(send_frame(near.number(), "more"));
}

}  // namespace
}  // namespace rooftune
