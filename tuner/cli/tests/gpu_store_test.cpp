// What a GPU measures again and what it does not, and a winner's way into a user's program.
#include <algorithm>

#include "tuner/cli/tests/examples.h"
#include "tuner/store/store.h"

namespace rooftune::testing {
namespace {

class GpuStore : public GpuProject {
 protected:
  [[nodiscard]] std::string journal() const { return read_file(shelf() / "journal/scale.small.jsonl"); }
};

TEST_F(GpuStore, TwinsShareOneMeasurementAndTheirKnobIsDead) {
  const Json result = tune(with(scale({"plain"}, {128, 256}), R"("knobs": {"unused": {"values": [0, 1, 2, 3]}})"));
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", 8}}));
  EXPECT_EQ(result.at("dead_knobs"), Json({"unused"}));
  const Json& values = result.at("knobs").at("unused").at("values");
  for (const Json& value : values) EXPECT_EQ(value.at("seconds"), values.at(0).at("seconds"));
}

TEST_F(GpuStore, ASecondTuneMeasuresNothingAndKeepsTheWinner) {
  const Example example = scale({"plain", "wrong"}, {64, 128, 256});
  const Json first = tune(example);
  const auto before = stored_files();
  EXPECT_EQ(tune(example).at("winner").at("configuration"), first.at("winner").at("configuration"));
  EXPECT_EQ(stored_files(), before);
}

TEST_F(GpuStore, AddingAKnobValueTimesOnlyTheNewConfigurations) {
  tune(scale({"plain"}, {128, 256}));
  const std::size_t known_bytes = journal().size();
  EXPECT_EQ(tune(scale({"plain", "slow"}, {128, 256})).at("outcomes"), Json({{"correct", 4}}));
  const std::string added = journal().substr(known_bytes);
  EXPECT_EQ(std::ranges::count(added, '\n'), 2) << added;
  EXPECT_THAT(added, ::testing::Not(::testing::HasSubstr("plain")));
}

TEST_F(GpuStore, EditingAnIncludedHeaderMakesResultsStaleUntilTheNextTune) {
  Example example = scale({"plain"});
  tune(example);
  EXPECT_EQ(rooftune("check").at("current"), 1);
  example.files["factor.cuh"] = "constexpr float factor = 3;\n";
  write(example);
  EXPECT_EQ(rooftune("check", 1).at("stale").size(), 1);
  tune(example);
  EXPECT_EQ(rooftune("check").at("current"), 1);
}

/// Prints the winner's block size and whether it is the slow variant, then the number of wrong values.
constexpr const char* application_source = R"(#include <cstdio>
#include "tuned.h"
#include "scale.cuh"

namespace tuned = rooftune::tuned::scale;
using Small = tuned::DEVICE::small;
using Config = Small::Config;
static_assert(Small::is_tuned);

int main() {
  constexpr int n = Small::problem.n;
  constexpr auto shape = tuned::scale_launch<Config>(Small::problem, Small::device);
  static float values[n];
  for (int i = 0; i < n; ++i) values[i] = i;
  float *input, *output;
  cudaMalloc(&input, sizeof values);
  cudaMalloc(&output, sizeof(float) * tuned::output_elements<Config>(Small::problem, Small::device));
  cudaMemcpy(input, values, sizeof values, cudaMemcpyHostToDevice);
  scale<Config><<<shape.grid, shape.block, shape.shared_bytes>>>(output, input, n);
  cudaMemcpy(values, output, sizeof values, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += values[i] != 2.0f * i;
  std::printf("block %u, slow %d, wrong %d\n", dim3(shape.block).x, int(Config::variant == "slow"), wrong);
  return cudaGetLastError();
})";

TEST_F(GpuStore, AProgramBuiltWithTheExportedHeaderLaunchesTheWinner) {
  if (shell("nvcc --version").exit_code != 0) GTEST_SKIP() << "there is no nvcc";
  const int block = tune(scale({"slow", "plain"}, {96, 160})).at("winner").at("configuration").at("block");
  rooftune("export -o tuned.h");
  write_file(path("application.cu"), application_source);
  std::string device = shelf().filename();
  std::ranges::replace(device, '-', '_');

  const Ending ending =
      shell(formatted("nvcc -std=c++17 -arch=sm_{} -DDEVICE={} -DFIRST_ANSWER=0 application.cu && ./a.out",
                      list_shelves(path("configs")).at(0).profile.device.compute_capability, device));
  EXPECT_EQ(ending.exit_code, 0) << ending.log;
  EXPECT_EQ(ending.output, formatted("block {}, slow 0, wrong 0\n", block));
}

}  // namespace
}  // namespace rooftune::testing
