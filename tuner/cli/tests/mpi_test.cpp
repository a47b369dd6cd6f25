// Several ranks on this machine, with real compilers and a pretended GPU.
#include "tuner/cli/tests/mpirun.h"
#include "tuner/cli/tests/stuck.h"
#include "tuner/tuning/tests/recorded.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Mpi : public StuckProject {
 protected:
  void SetUp() override {
    if (!is_built_with_mpi()) GTEST_SKIP() << "rooftune was built without MPI";
    std::filesystem::copy(installed_program("rooftune-relay"), path("installation/libexec/rooftune"));
  }

  /// Of its three ranks, only the last has a GPU.
  [[nodiscard]] Background start_job(const std::string& arguments) {
    const std::string rank = command_line(arguments + " --json");
    return {path(""), formatted("{0} -n 2 env PRETENDED_CARDS='[]' {1} : -n 1 {1}", mpirun, rank)};
  }

  /// Expects the job to leave no process and no file.
  [[nodiscard]] Ending finish(const Background& job) const {
    const Ending ending = job.finish();
    EXPECT_TRUE(eventually([&] { return job.processes().empty(); }));
    EXPECT_FALSE(has_temporary_files());
    return ending;
  }

  [[nodiscard]] Json run_job(const std::string& arguments, int exit_code = 0) {
    return document_of(finish(start_job(arguments)), exit_code);
  }

  static void signal_rank(const Background& job, int rank, int number) {
    const std::string name = rank == 0 ? "rooftune" : "rooftune-relay";
    const std::string setting = formatted("OMPI_COMM_WORLD_RANK={}", rank);
    for (const LiveProcess& process : job.processes()) {
      if (process.name != name) continue;
      if (read_file(formatted("/proc/{}/environ", process.id)).find(setting) != std::string::npos)
        kill(process.id, number);
    }
  }
};

TEST_F(Mpi, APacedReplayHasTheTrialsAndTheWinnerOfOneProcess) {
  write_file(path("steps.json"), descending_recording(60, 5).dump());
  const std::string replay = "tune --replay steps.json --pace 1 --strategy random --max-trials 30 --store ";
  const Json alone = rooftune(replay + "alone").at("results").at(0);
  const Json shared = run_job(replay + "shared").at("results").at(0);
  EXPECT_EQ(shared.at("winner").at("configuration"), alone.at("winner").at("configuration"));
  EXPECT_THAT(journalled_steps(path("shared")),
              AllOf(::testing::SizeIs(30), ::testing::UnorderedElementsAreArray(journalled_steps(path("alone")))));
}

TEST_F(Mpi, WorkersThatFailOnAnotherRankAreReplaced) {
  write(with(pretended({30, 10, 20}, {"passes", "errs", "crashes", "hangs", "crashes_compiler"}),
             R"json("timeout": 1, "where": ["(fate == 'passes') == (microseconds != 10)"])json"));
  const Json result = run_job("tune kernel.json").at("results").at(0);
  EXPECT_EQ(result.at("outcomes"),
            Json({{"correct", 2}, {"wrong_answer", 1}, {"faulted", 1}, {"timed_out", 1}, {"compile_failed", 1}}));
  EXPECT_EQ(result.at("winner").at("configuration").at("microseconds"), 20);
  EXPECT_THAT(result.at("failures").dump(), HasSubstr("the measuring worker crashed (Killed)"));
}

TEST_F(Mpi, ASignalToAnyRankEndsThemAllAndKeepsFinishedTrials) {
  for (const int rank : {0, 1}) {
    hold("confirming");
    const Background job = start_job("tune kernel.json");
    wait_until_held();
    signal_rank(job, rank, SIGTERM);
    EXPECT_EQ(document_of(finish(job), 130).at("exit_code"), 130);
    EXPECT_EQ(journalled_trials(path("configs")).size(), 2);
  }
}

TEST_F(Mpi, NoWorkerOutlivesARankThatIsKilled) {
  hold("measuring");
  const Background job = start_job("tune kernel.json");
  wait_until_held();
  signal_rank(job, 2, SIGKILL);
  EXPECT_NE(job.finish().exit_code, 0);
  EXPECT_TRUE(eventually([&] { return job.processes().empty(); }));
  EXPECT_THAT(journalled_trials(path("configs")), ::testing::IsEmpty());
}

TEST_F(Mpi, BadInputIsReportedOnceAndEndsAllRanks) {
  EXPECT_THAT(run_job("tune --no-such-option", 2).at("error").get<std::string>(), HasSubstr("--no-such-option"));
}

TEST_F(Mpi, RanksWithDifferentArgumentsAreRefused) {
  const Ending ending = shell(mpirun + "-n 2 sh -c 'rooftune tune kernel.json --store s$OMPI_COMM_WORLD_RANK'");
  EXPECT_EQ(ending.exit_code, 2);
  EXPECT_THAT(ending.log, HasSubstr("ROOFTUNE_MPI=off"));
}

TEST_F(Mpi, OtherCommandsAreEachRanksOwn) {
  const std::string version = shell("rooftune --version").output;
  EXPECT_EQ(shell(mpirun + "-n 2 rooftune --version").output, version + version);
}

using WithoutMpi = StuckProject;

TEST_F(WithoutMpi, EachOfSeveralRanksRefusesToTune) {
  for (const int rank : {0, 1}) {
    const Ending ending = shell(formatted("SLURM_PROCID={} SLURM_STEP_NUM_TASKS=2 rooftune tune kernel.json", rank));
    EXPECT_EQ(ending.exit_code, 3);
    EXPECT_THAT(ending.log, AllOf(HasSubstr("built without MPI"), HasSubstr("libopenmpi-dev")));
  }
}

}  // namespace
}  // namespace rooftune::testing
