// What rank 0 makes of the launcher's variables and of the ranks' introductions.
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>

#include "tuner/cluster/launcher.h"
#include "tuner/cluster/site.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

std::pair<int, int> placed_by(const std::map<std::string, std::string>& variables) {
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  const Placement placement = placement_of_this_process();
  for (const auto& [name, value] : variables) unsetenv(name.c_str());
  return {placement.rank, placement.ranks};
}

std::vector<unsigned> jobs_of(const std::vector<Introduction>& ranks) {
  std::vector<unsigned> jobs;
  for (const Site& site : sites_for(ranks)) jobs.push_back(site.jobs);
  return jobs;
}

TEST(Launchers, MpirunAndSrunGiveTheRank) {
  EXPECT_THAT(placed_by({{"OMPI_COMM_WORLD_RANK", "2"}, {"OMPI_COMM_WORLD_SIZE", "8"}}), Pair(2, 8));
  EXPECT_THAT(placed_by({{"SLURM_PROCID", "3"}, {"SLURM_STEP_NUM_TASKS", "4"}}), Pair(3, 4));
}

TEST(Launchers, MpirunCountsForMoreThanTheStepThatItRunsIn) {
  EXPECT_THAT(placed_by({{"OMPI_COMM_WORLD_RANK", "0"},
                         {"OMPI_COMM_WORLD_SIZE", "1"},
                         {"SLURM_PROCID", "3"},
                         {"SLURM_STEP_NUM_TASKS", "4"}}),
              Pair(0, 1));
}

TEST(Launchers, ABatchScriptAndAnInteractiveShellAreNoCluster) {
  EXPECT_THAT(placed_by({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "8"}}), Pair(0, 1));
  EXPECT_THAT(placed_by({{"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "8"}, {"SLURM_PTY_PORT", "4321"}}),
              Pair(0, 1));
}

TEST(Launchers, AreIgnoredOnRequestOrIfTheyMakeNoSense) {
  EXPECT_THAT(placed_by({{"PMI_RANK", "1"}, {"PMI_SIZE", "2"}, {"ROOFTUNE_MPI", "off"}}), Pair(0, 1));
  EXPECT_THAT(placed_by({{"PMI_RANK", "2"}, {"PMI_SIZE", "2"}}), Pair(0, 1));
  EXPECT_THAT(placed_by({{"PMI_RANK", "one"}, {"PMI_SIZE", "2"}}), Pair(0, 1));
}

TEST(Ranks, OfOneMachineShareItsCores) {
  const Introduction first{.host = "first", .cores = {0, 1, 2, 3, 4}};
  const Introduction second{.host = "second", .cores = {0, 1, 2}};
  EXPECT_THAT(jobs_of({first, first, second}), ElementsAre(2, 3, 3));
  EXPECT_THAT(jobs_of({second, second, second, second}), ElementsAre(0, 1, 1, 1));
}

TEST(Ranks, ThatAreBoundKeepTheirOwnCores) {
  EXPECT_THAT(jobs_of({{.cores = {0, 1, 2}}, {.cores = {3}}}), ElementsAre(3, 1));
}

TEST(Ranks, OfDifferentVersionsAreRefused) {
  const std::vector<Introduction> ranks{{.version = "0.2.0", .host = "first"}, {.version = "0.3.0", .host = "second"}};
  EXPECT_THAT([&] { sites_for(ranks); },
              ::testing::ThrowsMessage<EnvironmentError>(HasSubstr("0.2.0 and 0.3.0 (on rank 1, second)")));
}

}  // namespace
}  // namespace rooftune
