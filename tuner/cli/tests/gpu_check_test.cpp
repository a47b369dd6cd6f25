// `check --measure` on a real GPU, after real edits.
#include "tuner/cli/tests/examples.h"

namespace rooftune::testing {
namespace {

class GpuCheck : public GpuProject {
 protected:
  /// The kernel waits for so long, and writes `answer` where the reference writes 1.
  static Example waiting(int microseconds, int answer = 1) {
    return {.spec = R"({
      "name": "wait", "source": "wait.cuh", "problems": [{"n": 1}], "knobs": {"threads": {"values": [1]}},
      "buffers": {"output": {"type": "int", "shape": [1], "access": "write"}},
      "launches": [{"kernel": "wait", "block": "threads", "grid": 1, "args": ["output"]}],
      "reference": {"launches": [{"kernel": "reference", "block": 1, "grid": 1, "args": ["output"]}]}
    })",
            .files = {{"spin.cuh", spin_source},
                      {"wait.cuh", formatted(R"(#include "spin.cuh"
__global__ void wait(int* output) {{ spin({}); *output = {}; }}
__global__ void reference(int* output) {{ *output = 1; }})",
                                             microseconds, answer)}}};
  }

  [[nodiscard]] Json change_with(const Example& example, int exit_code) const {
    write(example);
    return rooftune("check --measure", exit_code).at("measured").at(0).at("change");
  }
};

TEST_F(GpuCheck, TellsWhatAnEditDidToTheWinner) {
  tune(waiting(200));
  EXPECT_EQ(change_with(waiting(200), 0), "unchanged");
  EXPECT_EQ(change_with(waiting(300), 1), "slower");
  EXPECT_EQ(change_with(waiting(100), 0), "faster");
  EXPECT_EQ(change_with(waiting(200, 2), 1), "wrong");
}

TEST_F(GpuCheck, FailsAnEditThatIsRightOnlyAtTheTunedSize) {
  const auto filling = [](const std::string& condition) {
    return Example{.spec = R"json({
      "name": "fill", "source": "fill.cuh", "problems": [{"n": 4096}],
      "buffers": {"output": {"type": "int", "shape": ["n"], "access": "write"}},
      "launches": [{"kernel": "fill", "block": 64, "grid": "ceil_div(n, 64)", "args": ["output", "n"]}],
      "reference": {"launches": [{"kernel": "reference", "block": 1, "grid": "n", "args": ["output"]}]}
    })json",
                   .files = {{"fill.cuh", formatted(R"(__global__ void fill(int* output, int n) {{
  const int i = blockIdx.x * 64 + threadIdx.x;
  if ({}) output[i] = i;
}}
__global__ void reference(int* output) {{ output[blockIdx.x] = blockIdx.x; }})",
                                                    condition)}}};
  };
  tune(filling("i < n"));
  EXPECT_EQ(change_with(filling("true"), 1), "wrong");
}

}  // namespace
}  // namespace rooftune::testing
