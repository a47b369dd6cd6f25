#include "tuner/cli/tests/project.h"
#include "tuner/store/store.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;

class BoundCommand : public Project {
 protected:
  [[nodiscard]] Json pass(const std::string& options, int exit_code = 0) const {
    return rooftune("bound --bytes '512*424*140' --bandwidth 115.2GB/s " + options, exit_code);
  }

  [[nodiscard]] double floor_of(const std::string& options) const {
    return rooftune("bound " + options).at("floor_seconds");
  }
};

TEST_F(BoundCommand, TheFloorIsTheBytesOverTheBandwidth) {
  const Json document = pass("");
  EXPECT_NEAR(document.at("floor_seconds"), 0.264e-3, 0.0005e-3);
  EXPECT_EQ(document.at("limiter"), "dram");
  EXPECT_FALSE(document.contains("verdict"));
  EXPECT_EQ(shell("rooftune bound --bytes 30MB --bandwidth 100GB/s").output, "floor: 300.0 us (limiter: dram)\n");
}

TEST_F(BoundCommand, ATimeGetsAVerdictAndWhatToCheck) {
  const Json slow = pass("--time 10ms");
  EXPECT_EQ(slow.at("verdict"), "far_from_limit");
  EXPECT_NEAR(slow.at("efficiency"), 0.0264, 0.0001);
  EXPECT_THAT(slow.at("check_first").at(0).get<std::string>(), HasSubstr("grid"));
  EXPECT_EQ(pass("--time 0.35ms").at("verdict"), "at_limit");
  EXPECT_EQ(pass("--time 800us").at("verdict"), "headroom");
  EXPECT_EQ(pass("--time 0.1ms").at("verdict"), "impossible");
  EXPECT_EQ(pass("--time 10ms --min-efficiency 0.5", 1).at("verdict"), "far_from_limit");
}

TEST_F(BoundCommand, ArithmeticBindsWhenItTakesLonger) {
  const Json document = pass("--flops 6.5e10 --peak 65TFLOP/s");
  EXPECT_DOUBLE_EQ(document.at("floor_seconds"), 1e-3);
  EXPECT_EQ(document.at("limiter"), "fp32");
}

TEST_F(BoundCommand, UnitsAreDecimalOrBinary) {
  EXPECT_DOUBLE_EQ(floor_of("--bytes '1 MiB' --bandwidth 1kB/s"), 1048.576);
  EXPECT_DOUBLE_EQ(floor_of("--flops '(1+2)GFLOP' --peak 1TFLOPS"), 0.003);
}

TEST_F(BoundCommand, AStoredDeviceGivesTheRatesThatAreLeftOut) {
  save_profile(path("configs"), example_profile());
  EXPECT_DOUBLE_EQ(floor_of("--bytes 2GB --for example"), 0.002);
  EXPECT_DOUBLE_EQ(floor_of("--flops 1e12 --for example"), 0.1);
  EXPECT_DOUBLE_EQ(floor_of("--bytes 2GB --for example --bandwidth 2GB/s"), 1);
}

TEST_F(BoundCommand, AnAmountThatCannotBeMeantIsBadInput) {
  const std::map<std::string, std::string> causes{{"--bytes 1MB --bandwidth 115.2", "needs a unit"},
                                                  {"--bytes 1MB --bandwidth 1Gb/s", "unknown unit"},
                                                  {"--bytes 1MB --bandwidth 1GB/s --time 10", "needs a unit"},
                                                  {"--bytes 1MB --bandwidth 1GB/s --time 0s", "above 0"},
                                                  {"--bytes=-1MB --bandwidth 1GB/s", "negative"},
                                                  {"--bytes 1e308PB --bandwidth 1GB/s", "too large"},
                                                  {"--bytes nan --bandwidth 1GB/s", "no number"},
                                                  {"--bytes 0 --bandwidth 1GB/s", "no time"},
                                                  {"--bytes 1MB --bandwidth 0GB/s", "--bandwidth"},
                                                  {"--flops 1e9", "--peak"},
                                                  {"--time 1ms", "--bytes"}};
  for (const auto& [options, cause] : causes) {
    EXPECT_THAT(rooftune("bound " + options, 2).at("error").get<std::string>(), HasSubstr(cause)) << options;
  }
}

}  // namespace
}  // namespace rooftune::testing
