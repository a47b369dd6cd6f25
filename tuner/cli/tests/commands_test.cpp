// Each command at work, on a pretended GPU.
#include "tuner/cli/tests/project.h"
#include "tuner/store/store.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

class Commands : public Project {
 protected:
  Commands() {
    pretend_gpu();
    write(pretended({40, 10, 20}));
  }

  [[nodiscard]] std::string text_of(const std::string& arguments, int exit_code = 0) const {
    const Ending ending = shell("rooftune " + arguments);
    EXPECT_EQ(ending.exit_code, exit_code) << arguments << "\n" << ending.log;
    return ending.output;
  }
};

TEST_F(Commands, HelpAndVersionSucceed) {
  EXPECT_THAT(text_of("--help"), AllOf(HasSubstr("tune"), HasSubstr("export")));
  EXPECT_THAT(text_of("tune --help"), HasSubstr("--budget"));
  EXPECT_THAT(text_of("--version"), ::testing::MatchesRegex("rooftune [0-9.]+, built with CUDA Toolkit 1[0-9.]+\n"));
}

TEST_F(Commands, TheShippedRecordingsReplayToTheShippedWinners) {
  const Shelf h200 = shelf_named(list_shelves(installed_store()), "h200");
  for (const std::string kernel : {"transpose", "icp_terms", "radial_splat"}) {
    rooftune("tune --replay " + shell_word((h200.folder / "recordings" / (kernel + ".T4.json.gz")).string()));
    const std::vector<Result> measured = load_results(h200, kernel);
    const std::vector<Result> replayed = load_results(list_shelves(path("configs")).at(0), kernel);
    ASSERT_EQ(replayed.size(), measured.size());
    for (std::size_t index = 0; index < measured.size(); ++index) {
      EXPECT_EQ(replayed[index].origin, Origin::replay);
      EXPECT_EQ(replayed[index].winner.value().configuration, measured[index].winner.value().configuration);
    }
  }
}

TEST_F(Commands, EveryStrategySweepsASmallSpaceWholeAndFindsItsBest) {
  for (const std::string strategy : {"exhaustive", "random", "guided"}) {
    const Json result =
        rooftune(formatted("tune kernel.json --strategy {0} --store {0}", strategy)).at("results").at(0);
    EXPECT_EQ(result.at("outcomes"), Json({{"correct", 3}})) << strategy;
    EXPECT_EQ(result.at("winner").at("configuration").at("microseconds"), 10) << strategy;
  }
}

TEST_F(Commands, ListHasTheBuiltIns) {
  std::vector<std::string> names;
  const Json kernels = rooftune("list").at("kernels");
  for (const Json& kernel : kernels) names.push_back(kernel.at("name"));
  EXPECT_THAT(names, ::testing::IsSupersetOf({"icp_terms", "radial_splat", "transpose"}));
  EXPECT_THAT(text_of("list"), HasSubstr("transpose: "));
}

TEST_F(Commands, CalibrateStoresADeviceThatDevicesLists) {
  EXPECT_EQ(rooftune("calibrate").at("roofs").at("fp32_flops_per_second"), 10e12);
  const Json devices = rooftune("devices");
  EXPECT_EQ(devices.at("present").at(0).at("name"), "Example GPU");
  EXPECT_EQ(devices.at("stored").at(0).at("folder"), "configs/example-gpu");
  EXPECT_THAT(text_of("devices"), AllOf(HasSubstr("GPU 0"), HasSubstr("100 SMs")));
}

TEST_F(Commands, SpaceCountsListsAndCompiles) {
  rooftune("calibrate");
  write(with(pretended({40, 10}, {"passes", "does_not_compile"}),
             R"("where": ["fate == 'passes' or microseconds == 10"])"));
  EXPECT_EQ(rooftune("space kernel.json"), Json({{"valid", 3}, {"total", 4}}));
  EXPECT_EQ(rooftune("space kernel.json --list").at("configurations").size(), 3);
  EXPECT_THAT(text_of("space kernel.json --list"),
              AllOf(HasSubstr("3 valid of 4"), HasSubstr("fate=passes microseconds=10")));
  const Json failures = rooftune("space kernel.json --compile", 1).at("failures");
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(failures[0].at("configuration").at("fate"), "does_not_compile");
}

TEST_F(Commands, TuneEndsWithATableAndLogsPlainLinesToAPipe) {
  const Ending ending = shell("rooftune tune kernel.json");
  EXPECT_EQ(ending.exit_code, 0);
  EXPECT_THAT(ending.output,
              AllOf(HasSubstr("work/even"), HasSubstr("10.00 us"), HasSubstr("4.00x"), HasSubstr("microseconds=10")));
  EXPECT_THAT(ending.log, AllOf(HasSubstr("tuning 3 configurations"), Not(HasSubstr("\r")), Not(HasSubstr("\x1b"))));
}

TEST_F(Commands, TuneExits1IfNoConfigurationIsCorrect) {
  write(pretended({10}, {"errs"}));
  EXPECT_EQ(rooftune("tune kernel.json", 1).at("results").at(0).at("winner"), nullptr);
}

TEST_F(Commands, AProblemOptionMakesAProblemThatTheStoreFindsAgain) {
  EXPECT_EQ(rooftune("tune kernel.json --problem n=128 --max-trials 2 --budget 1m").at("results").at(0).at("fields"),
            Json({{"n", 128}}));
  EXPECT_EQ(rooftune("check", 1).at("current"), 1);
}

TEST_F(Commands, RunTimesOneConfigurationAndStoresNothing) {
  EXPECT_NEAR(rooftune("run kernel.json --set microseconds=20").at("seconds").get<double>(), 20e-6, 1e-12);
  EXPECT_THAT(text_of("run kernel.json"), HasSubstr("40.00 us"));
  EXPECT_THAT(stored_files(), ::testing::IsEmpty());
}

TEST_F(Commands, AFailuresReproducerGivesTheSameOutcome) {
  write_example(path("it's here"), pretended({10}, {"passes", "errs_on_fresh_data", "crashes", "does_not_compile"}));
  const Json failures = rooftune(R"(tune "it's here/kernel.json")").at("results").at(0).at("failures");
  ASSERT_EQ(failures.size(), 3);
  for (const Json& failure : failures) {
    const Json again = document_of(shell(failure.at("reproducer").get<std::string>() + " --json"), 1);
    for (const char* key : {"configuration", "outcome", "detail"}) EXPECT_EQ(again.at(key), failure.at(key));
  }
}

TEST_F(Commands, ReportGivesTheStoredResultAsTextOrJson) {
  rooftune("tune kernel.json");
  const Json report = rooftune("report work --for EXAMPLE");
  EXPECT_EQ(report.at("results").at(0).at("winner").at("configuration").at("microseconds"), 10);
  EXPECT_NEAR(report.at("results").at(0).at("gain").get<double>(), 4, 1e-6);
  EXPECT_EQ(text_of("report kernel.json --format json -o report.json"), "");
  EXPECT_EQ(Json::parse(read_file(path("report.json"))), report);
  EXPECT_THAT(text_of("report"), AllOf(HasSubstr("work/even"), HasSubstr("10.00 us")));
}

TEST_F(Commands, OnlyMinEfficiencyMakesAVerdictFail) {
  // The winner takes 10 us, and an ideal kernel the 3 us of a launch.
  for (const std::string command : {"tune kernel.json", "run kernel.json --set microseconds=10", "report", "check"}) {
    rooftune(command + " --min-efficiency 0.25");
    rooftune(command + " --min-efficiency 0.35", 1);
  }
}

TEST_F(Commands, ExportWritesOneHeaderToStdoutAFileOrJson) {
  rooftune("tune kernel.json");
  const std::string header = text_of("export");
  EXPECT_THAT(header, HasSubstr("microseconds = 10;"));
  EXPECT_EQ(text_of("export -o include/tuned.h"), "");
  EXPECT_EQ(read_file(path("include/tuned.h")), header);
  EXPECT_EQ(rooftune("export").at("header"), header);
}

TEST_F(Commands, AStaleWinnerFailsCheckAndLeavesTheHeaderUntilItIsRenewed) {
  rooftune("tune kernel.json");
  EXPECT_EQ(text_of("check"), "1 winner current, 0 stale\n");
  write_file(path("factor.cuh"), "constexpr int factor = 3;");
  const Ending exported = shell("rooftune export");
  EXPECT_THAT(exported.log, HasSubstr("is stale"));
  EXPECT_THAT(exported.output, Not(HasSubstr("microseconds = 10;")));
  EXPECT_EQ(shell(rooftune("check", 1).at("stale").at(0).at("renew")).exit_code, 0);
  EXPECT_EQ(rooftune("check").at("passed"), true);
}

TEST_F(Commands, CheckFailsForAKernelThatWasNeverTuned) {
  EXPECT_THAT(rooftune("check kernel.json", 1).at("missing"), Contains("work"));
}

TEST_F(Commands, AReplayIsLabelledInEveryOutput) {
  rooftune("tune kernel.json --store measured-store --t4 trials.json");
  EXPECT_EQ(rooftune("tune --replay trials.json").at("results").at(0).at("origin"), "replay");
  for (const char* command : {"tune --replay trials.json", "report", "export", "devices"}) {
    EXPECT_THAT(lower_case(text_of(command)), HasSubstr("replay")) << command;
  }
}

}  // namespace
}  // namespace rooftune::testing
