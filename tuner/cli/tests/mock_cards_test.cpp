// The real worker on the mock driver.
#include <cstdlib>

#include "tuner/cli/tests/examples.h"
#include "tuner/tuning/worker.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;

class MockCards : public Project {
 public:
  MockCards() {
    const Path driver = programs_folder() / "mock_driver";
    setenv("LD_LIBRARY_PATH", formatted("{}:{}", driver.string(), usual_path_).c_str(), 1);
  }
  ~MockCards() override { setenv("LD_LIBRARY_PATH", usual_path_.c_str(), 1); }

 private:
  std::string usual_path_ = std::getenv("LD_LIBRARY_PATH") != nullptr ? std::getenv("LD_LIBRARY_PATH") : "";
};

template <class Question>
bool answers(Worker& worker, const Question& question, double deadline_seconds = 60) {
  worker.send(question, deadline_seconds);
  return !std::holds_alternative<Loss>(worker.receive<typename Question::Answer>());
}

TEST_F(MockCards, AreListedWithTheirUuids) {
  EXPECT_THAT(shell("rooftune devices").output, HasSubstr("MIG-b2b2b2b2-b2b2-b2b2-b2b2-b2b2b2b2b2b2"));
  EXPECT_EQ(rooftune("devices").at("present").at(0).at("uuid"), "GPU-a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0");
}

TEST_F(MockCards, AreRefusedUnderMps) {
  const Ending ending = shell("MOCK_DRIVER_MPS=1 rooftune calibrate");
  EXPECT_EQ(ending.exit_code, 3);
  EXPECT_THAT(ending.log, HasSubstr("--allow-mps"));
}

TEST_F(MockCards, AreHeldOneByOneDuringTheRequestAfterAClaim) {
  Worker holder(installed_program("rooftune-worker"));
  Worker other(installed_program("rooftune-worker"));
  ASSERT_TRUE(answers(holder, Claim{.ordinal = 1}));
  EXPECT_TRUE(answers(other, Claim{.ordinal = 2}));
  ASSERT_TRUE(answers(holder, Claim{.ordinal = 1, .deadline_seconds = 600}));
  holder.send(Wait{.seconds = 600}, 600);
  EXPECT_FALSE(answers(other, Claim{.ordinal = 1}, 0.2));
  holder.stop();
  EXPECT_TRUE(answers(other, Claim{.ordinal = 1}));
}

TEST_F(MockCards, AreFreedByAWorkerThatOverrunsWhileItsSupervisorIsBusy) {
  Worker hung(installed_program("rooftune-worker"));
  Worker other(installed_program("rooftune-worker"));
  ASSERT_TRUE(answers(hung, Claim{.ordinal = 3, .deadline_seconds = 0.1}));
  hung.send(Wait{.seconds = 600}, 600);
  EXPECT_TRUE(answers(other, Claim{.ordinal = 3}));
  EXPECT_TRUE(std::get<Loss>(hung.receive<Done>()).timed_out);
}

}  // namespace
}  // namespace rooftune::testing
