// Signals that ask a command to stop, in each of its phases.
#include <sys/stat.h>

#include <list>

#include "tuner/cli/tests/stuck.h"
#include "tuner/store/locks.h"
#include "tuner/tuning/tests/recorded.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Interrupts : public StuckProject {
 protected:
  void make_pipe(const std::string& name) const { ASSERT_EQ(mkfifo(path(name).c_str(), S_IRWXU), 0); }

  [[nodiscard]] Descriptor open_pipe(const std::string& name, int access) const {
    return Descriptor(open(path(name).c_str(), access | O_NONBLOCK | O_CLOEXEC));
  }

  static void wait_until_busy(const Background& command) {
    const auto is_busy = [](const LiveProcess& process) { return process.cpu_seconds > 0.1; };
    ASSERT_TRUE(eventually([&] { return command.has_process(is_busy); })) << command.log();
  }

  void expect_both_correct() const {
    EXPECT_EQ(rooftune("tune kernel.json").at("results").at(0).at("outcomes"), Json({{"correct", 2}}));
  }

  /// Returns what the interrupted run had journalled.
  std::vector<Json> interrupt_while(const std::string& phase, int signal) {
    hold(phase);
    Background tune = start("tune kernel.json --json");
    wait_until_held();
    tune.signal(signal);
    EXPECT_THAT(document_of(tune.expect_clean_stop(), 130).at("error").get<std::string>(), HasSubstr("resumes"));
    return journalled_trials(path("configs"));
  }
};

TEST_F(Interrupts, EachSignalStopsAHungKernelAndBlamesNoTrial) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    EXPECT_THAT(interrupt_while("measuring", signal), ::testing::IsEmpty());
  expect_both_correct();
}

TEST_F(Interrupts, WhileConfirmingKeepTheWholeSearch) {
  EXPECT_EQ(interrupt_while("confirming", SIGINT).size(), 2);
  expect_both_correct();
  EXPECT_EQ(swept_count(), 2);
}

TEST_F(Interrupts, WhileCountingKeepTheWinner) {
  interrupt_while("counting", SIGTERM);
  EXPECT_EQ(rooftune("check").at("current"), 1);
}

TEST_F(Interrupts, StopNvrtcAndNvcc) {
  for (const char* compiler : {"nvrtc", "nvcc"}) {
    write_endless_compile(compiler);
    Background tune = start("tune kernel.json");
    wait_until_compiling(tune, compiler);
    tune.signal(SIGINT);
    tune.expect_clean_stop();
  }
}

TEST_F(Interrupts, StopTheCountOfAHugeSpace) {
  write(with(pretended({10}), R"json("where": ["(a * b + c * d + a * d) % 1009 == 7"], "knobs": {
    "a": {"values": "range(999)", "default": 1}, "b": {"values": "range(999)", "default": 7},
    "c": {"values": "range(999)"}, "d": {"values": "range(999)"}})json"));
  Background space = start("space kernel.json");
  wait_until_busy(space);
  space.signal(SIGINT);
  space.expect_clean_stop();
}

TEST_F(Interrupts, StopTheReadingOfALargeRecording) {
  std::string results;
  for (int step = 0; step < 200'000; ++step)
    results += formatted(R"({{"configuration": {{"step": {}}}, "invalidity": "compile"}},)", step);
  results.pop_back();
  write_file(path("large.json"), R"({"results": [)" + results + "]}");
  Background replay = start("tune --replay large.json --strategy exhaustive --json");
  wait_until_busy(replay);
  replay.signal(SIGINT);
  document_of(replay.expect_clean_stop(), 130);
}

TEST_F(Interrupts, StopEveryCommandThatIsStuckReadingItsInput) {
  std::list<Background> commands;
  std::vector<Descriptor> writers;
  for (const char* command : {"tune --replay", "tune kernel.json --prior", "tune", "run", "space", "report", "export",
                              "check", "predict --for h200"}) {
    const std::string pipe = formatted("pipe{}.json", commands.size());
    make_pipe(pipe);
    commands.emplace_back(path(""), command_line(formatted("{} {} --json", command, pipe)));
    Descriptor& writer = writers.emplace_back();
    ASSERT_TRUE(eventually([&] { return (writer = open_pipe(pipe, O_WRONLY)).number() >= 0; })) << command;
  }
  for (Background& command : commands) command.signal(SIGTERM);
  for (const Background& command : commands) document_of(command.expect_clean_stop(), 130);
}

TEST_F(Interrupts, EndAWaitForALockHoweverOftenTheyCome) {
  const FolderLock lock(path("configs"));
  Background tune = start("tune kernel.json");
  ASSERT_TRUE(eventually([&] { return tune.log().find("measuring the roofs") != std::string::npos; }));
  // It has workers by now, and waits to store the roofs as soon as it has them.
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  tune.signal(SIGINT);
  for (const int again : {SIGINT, SIGTERM, SIGINT}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    kill(tune.id(), again);
  }
  tune.expect_clean_stop();
}

TEST_F(Interrupts, StopACommandWhoseOutputNobodyReads) {
  write(with(pretended({10}), R"json("knobs": {"unused": {"values": "range(9999)"}})json"));
  make_pipe("pipe");
  const Descriptor reader = open_pipe("pipe", O_RDONLY);
  Background space = start("space kernel.json --list >pipe");
  char first = 0;
  ASSERT_TRUE(eventually([&] { return read(reader.number(), &first, 1) == 1; }));
  space.signal(SIGTERM);
  space.expect_clean_stop();
}

TEST_F(Interrupts, AClosedPipeStopsATuneLikeASignal) {
  make_pipe("pipe");
  Descriptor reader = open_pipe("pipe", O_RDONLY);
  hold("measuring");
  const Background tune = start("tune kernel.json >pipe 2>&1");
  wait_until_held();
  reader = Descriptor();
  release();
  EXPECT_EQ(tune.finish().exit_code, 130);
  EXPECT_FALSE(has_temporary_files());
  EXPECT_THAT(journalled_trials(path("configs")), Not(::testing::IsEmpty()));
}

TEST_F(Interrupts, WithoutAStderrNothingIsLoggedIntoAFile) {
  write_file(path("steps.json"), descending_recording(3, 1).dump());
  EXPECT_EQ(shell("rooftune tune --replay steps.json 2>&-").exit_code, 0);
  EXPECT_THAT(read_file(journal_in(path("configs"))), Not(HasSubstr("best")));
}

TEST_F(Interrupts, UnderNohupAHangupChangesNothing) {
  hold("measuring");
  Background tune(path(""), "nohup " + command_line("tune kernel.json"));
  wait_until_held();
  tune.signal(SIGHUP);
  release();
  EXPECT_EQ(tune.finish().exit_code, 0);
}

TEST_F(Interrupts, ASchedulerThatSignalsTheWorkersFirstGetsNoTrialBlamed) {
  hold("measuring");
  Background tune = start("tune kernel.json");
  wait_until_held();
  tune.signal_all(SIGSTOP);
  hold("confirming");
  for (const LiveProcess& process : tune.processes()) {
    if (process.id != tune.id()) kill(process.id, SIGTERM);
  }
  tune.signal_all(SIGCONT);
  wait_until_held();
  tune.signal(SIGTERM);
  tune.expect_clean_stop();
  expect_both_correct();
}

TEST_F(Interrupts, ASuspendedJobDoesNotOverrunItsDeadlines) {
  write(with(pretended({20, 10}), R"("timeout": 1.5)"));
  hold("measuring");
  const Background tune = start("tune kernel.json --json");
  wait_until_held();
  tune.signal_all(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(1600));
  tune.signal_all(SIGCONT);
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  release();
  EXPECT_EQ(document_of(tune.finish()).at("results").at(0).at("outcomes"), Json({{"correct", 2}}));
}

TEST_F(Interrupts, LeaveAnEarlierT4FileAloneAndTheResumedRunWritesEveryTrial) {
  write_file(path("trials.json"), "earlier");
  hold("confirming");
  Background tune = start("tune kernel.json --t4 trials.json");
  wait_until_held();
  tune.signal(SIGINT);
  tune.expect_clean_stop();
  EXPECT_EQ(read_file(path("trials.json")), "earlier");
  rooftune("tune kernel.json --t4 trials.json");
  EXPECT_EQ(Json::parse(read_file(path("trials.json"))).at("results").size(), 2);
}

}  // namespace
}  // namespace rooftune::testing
