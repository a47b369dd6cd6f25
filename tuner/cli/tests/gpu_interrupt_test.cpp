// Signals while a real kernel hangs.
#include "tuner/cli/tests/background.h"
#include "tuner/cli/tests/examples.h"
#include "tuner/tuning/tests/recorded.h"

namespace rooftune::testing {
namespace {

class GpuInterrupts : public WithBackground<GpuProject> {
 protected:
  /// The second configuration spins for 15 s, and is given up after 10.
  void write_hanging() const { write(with(scale({"plain", "hanging"}), R"("timeout": 10)")); }

  void wait_until_hanging(const Background& tune) const {
    ASSERT_TRUE(eventually([&] { return !journalled_trials(path("configs")).empty(); })) << tune.log();
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }

  /// The card is free again, and the first trial is the only one that was kept.
  void expect_resumes() const {
    EXPECT_EQ(journalled_trials(path("configs")).size(), 1);
    EXPECT_EQ(rooftune("tune kernel.json --max-trials 1").at("results").at(0).at("outcomes"), Json({{"correct", 1}}));
  }
};

TEST_F(GpuInterrupts, StopAHungKernelAndAnotherTuneThatWaitsForItsCard) {
  write_hanging();
  Background tune = start("tune kernel.json");
  wait_until_hanging(tune);

  Background waiting(path("other"), command_line("run ../kernel.json --store ../configs"));
  std::this_thread::sleep_for(std::chrono::seconds(1));
  waiting.signal(SIGTERM);
  waiting.expect_clean_stop();

  tune.signal(SIGINT);
  tune.expect_clean_stop();
  expect_resumes();
}

TEST_F(GpuInterrupts, AWorkerInAHungKernelDoesNotOutliveAKilledSupervisor) {
  write_hanging();
  Background tune = start("tune kernel.json");
  wait_until_hanging(tune);
  tune.kill_and_expect_no_survivor();
  EXPECT_FALSE(has_temporary_files());
  expect_resumes();
}

}  // namespace
}  // namespace rooftune::testing
