// A real GPU on a rank other than the one that searches.
#include "tuner/cli/tests/examples.h"
#include "tuner/cli/tests/mpirun.h"

namespace rooftune::testing {
namespace {

using GpuRank = GpuProject;

TEST_F(GpuRank, MeasuresForASearchingRankThatSeesNoGpu) {
  if (!is_built_with_mpi()) GTEST_SKIP() << "rooftune was built without MPI";
  write(scale({"slow", "wrong", "plain"}, {128, 256}));
  const Ending ending =
      shell(formatted("{0} -n 1 env CUDA_VISIBLE_DEVICES= {1} : -n 2 {1}", mpirun, "rooftune tune kernel.json --json"));
  const Json result = document_of(ending).at("results").at(0);
  EXPECT_THAT(ending.log, ::testing::HasSubstr("1 of 3 ranks see no GPU"));
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", 4}, {"wrong_answer", 2}}));
  EXPECT_EQ(result.at("winner").at("configuration").at("variant"), "plain");
  EXPECT_EQ(rooftune("check").at("current"), 1);
}

}  // namespace
}  // namespace rooftune::testing
