#include "tuner/gpu/tests/mock_bench.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::int64_t gibibyte = std::int64_t{1} << 30;

Measure with_scratch(const std::string& name, std::int64_t bytes) {
  return pipeline_of({3}, {bytes_buffer(name, Access::scratch, bytes)});
}

using Memory = MockBench;

TEST_F(Memory, AProblemThatIsTooLargeSaysWhatItNeedsAndTheNextOneRuns) {
  EXPECT_THAT([&] { prepare(workload_of(50 * gibibyte), bench); },
              ThrowsMessage<OutOfMemory>(HasSubstr("100.0 GiB needed, 80.0 GiB free")));
  prepare(workload_of(30 * gibibyte), bench);
  EXPECT_EQ(measure(pipeline_of({3}), bench).outcome, Outcome::correct);
}

TEST_F(Memory, TheLargestSizesDoNotOverflow) {
  Prepare request = workload_of(std::int64_t{1} << 61);
  request.workload.data.resize(7);
  EXPECT_THAT([&] { prepare(request, bench); }, ThrowsMessage<OutOfMemory>(HasSubstr("17179869184.0 GiB needed")));
}

TEST_F(Memory, AReferenceThatIsTooLargeLeavesNothingBehind) {
  const std::size_t held = mock.allocations.size() - 1;  // less the first workload's input
  Prepare request = workload_of(gibibyte);
  request.reference = with_scratch("fits", gibibyte).executable;
  request.reference->plan.buffers.push_back(bytes_buffer("table", Access::scratch, 96 * gibibyte));
  EXPECT_THAT([&] { prepare(request, bench); }, ThrowsMessage<OutOfMemory>(HasSubstr("\"table\": 99.0 GiB needed")));
  EXPECT_EQ(mock.allocations.size(), held);
}

TEST_F(Memory, ACandidateThatIsTooLargeFailsAloneAndOnlyForNow) {
  const auto held = mock.allocations;
  const Measurement measurement = measure(with_scratch("table", 96 * gibibyte), bench);
  EXPECT_EQ(measurement.outcome, Outcome::launch_failed);
  EXPECT_THAT(measurement.detail, HasSubstr("\"table\": 99.0 GiB needed, 80.0 GiB free"));
  EXPECT_TRUE(measurement.is_transient);
  EXPECT_FALSE(measurement.worker_spoiled);
  EXPECT_EQ(mock.allocations, held);
}

TEST_F(Memory, AnEarlierCandidatesScratchGivesWay) {
  EXPECT_EQ(measure(with_scratch("first", 50 * gibibyte), bench).outcome, Outcome::correct);
  EXPECT_EQ(measure(with_scratch("second", 50 * gibibyte), bench).outcome, Outcome::correct);
}

TEST_F(Memory, CodeIsLoadedOnceUnlessItCouldKeepState) {
  Measure request = pipeline_of({3});
  const auto loads_in_two_trials = [&] {
    mock.modules_loaded = 0;
    measure(request, bench);
    measure(request, bench);
    return mock.modules_loaded;
  };
  request.executable.has_variables = false;
  EXPECT_EQ(loads_in_two_trials(), 1);
  request.executable.constants = {{.symbol = "gain"}};
  EXPECT_EQ(loads_in_two_trials(), 2);
  request.executable.constants.clear();
  request.executable.has_variables = true;
  EXPECT_EQ(loads_in_two_trials(), 2);
}

TEST_F(Memory, TrialsLeakNeitherMemoryNorModules) {
  const auto held_after = [&](int trials) {
    for (int trial = 1; trial <= trials; ++trial) {
      Measure request = with_scratch("table", trial * gibibyte);
      request.executable.cubin.bytes = std::to_string(trial);
      request.executable.has_variables = trial % 3 == 0;
      measure(request, bench);
    }
    return std::pair(mock.allocations.size(), mock.modules_held);
  };
  const auto early = held_after(30);
  EXPECT_EQ(held_after(70), early);
}

}  // namespace
}  // namespace rooftune::testing
