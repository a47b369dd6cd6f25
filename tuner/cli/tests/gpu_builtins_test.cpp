// The built-in kernels at sizes that their specs do not list: the least, primes, and one past a tile.
#include "tuner/cli/tests/project.h"
#include "tuner/store/store.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

struct AwkwardSizes {
  std::string kernel;
  std::vector<std::string> problems;

  friend std::ostream& operator<<(std::ostream& stream, const AwkwardSizes& sizes) { return stream << sizes.kernel; }
};

std::vector<AwkwardSizes> awkward_sizes() {
  return {
      {"transpose", {"square,rows=1,cols=1", "square_half,rows=61,cols=127", "square_double,rows=129,cols=65"}},
      {"icp_terms", {"kinect,rows=1,cols=1", "uhd_half,rows=31,cols=61", "kinect,rows=9,cols=513"}},
      {"icp_system", {"kinect,rows=1,cols=1", "kinect,rows=31,cols=61", "kinect,rows=257,cols=8"}},
      {"depth_histogram",
       {"bounds_1024,rows=1,cols=1", "counts_256,rows=31,cols=61,bins=251", "bounds_1024,rows=5,cols=129,bins=1025"}},
      {"depth_partitions", {"boxes_uhd,rows=1,cols=1", "range_uhd,rows=31,cols=61", "boxes_uhd,rows=1,cols=4097"}},
      {"fir_convolve",
       {"taps_64,samples=1,taps=1", "stream,channels=3,samples=127,taps=1031,ring=1163,head=1117",
        "taps_1024_direct,samples=4097,taps=257"}},
      {"image_pass", {"pitch_linear,width=1,height=1", "strips,width=61,height=31", "array,width=257,height=65"}},
      {"radial_splat",
       {"cheap_16,width=1,height=1,points=1", "costly_16,width=61,height=131,points=37",
        "cheap_16,width=65,height=65,points=257"}},
  };
}

using Builtins = Project;
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture parameters
class GpuBuiltin : public GpuProject, public ::testing::WithParamInterface<AwkwardSizes> {};

TEST_F(Builtins, HaveConfigurationsForAwkwardSizes) {
  save_profile(path("configs"), example_profile());
  for (const auto& [kernel, problems] : awkward_sizes()) {
    for (const std::string& problem : problems) {
      EXPECT_GT(rooftune(formatted("space {} --for example --problem {}", kernel, problem)).at("valid"), 0);
    }
  }
}

TEST_P(GpuBuiltin, IsCorrectAtAwkwardSizes) {
  const auto& [kernel, problems] = GetParam();
  const Json results =
      rooftune(formatted("tune {} --max-trials 12 --seed 1 --problem {}", kernel, join(problems, " --problem ")))
          .at("results");
  EXPECT_EQ(results.size(), problems.size()) << kernel;
  for (const Json& result : results) {
    SCOPED_TRACE(formatted("{} {}", kernel, result.at("fields").dump()));
    const Json& outcomes = result.at("outcomes");
    EXPECT_EQ(outcomes, Json({{"correct", outcomes.value("correct", 1)}})) << result.at("failures");
  }
}

INSTANTIATE_TEST_SUITE_P(, GpuBuiltin, ::testing::ValuesIn(awkward_sizes()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace rooftune::testing
