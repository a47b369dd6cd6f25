#include <gmock/gmock.h>

#include "tuner/store/gzip.h"
#include "tuner/store/recording.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view open_cache = R"({
"device_name": "Some GPU", "kernel_name": "blur<3>", "problem_size": [64, 32], "tune_params_keys": ["tile"],
"cache": {
"8": {"tile": 8, "time": 2.5, "times": [2.4, 2.6], "compile_time": 500, "GB/s": NaN},
"16": {"tile": 16, "time": "CompilationFailedConfig", "power": -Infinity},
"2": {"tile": 2, "time": "InvalidConfig"},
"1": {"tile": 1, "time": 1e20},
"4": {"tile": 4, "time": 2.5},)";

Recording read_bytes(std::string_view bytes) {
  const TemporaryFolder folder;
  write_file(folder.path() / "fft.v2.json", bytes);
  return read_recording(folder.path() / "fft.v2.json");
}

std::string error_reading(std::string_view bytes) {
  return testing::input_error_of([&] { read_bytes(bytes); });
}

TEST(KernelTunerCache, GivesItsTrialsInOrderEvenIfItWasLeftOpen) {
  const Recording recording = read_bytes(gzip(open_cache));
  EXPECT_EQ(recording.profile.device.name, "Some GPU");
  EXPECT_EQ(recording.profile.origin, Origin::replay);
  const Sweep& sweep = recording.sweeps.at(0);
  EXPECT_TRUE(is_foreign(sweep.subject));
  EXPECT_EQ(sweep.subject.kernel, "blur_3_");
  ASSERT_EQ(sweep.trials.size(), 4);
  EXPECT_DOUBLE_EQ(sweep.trials[0].timing.value().seconds, 0.0025);
  EXPECT_DOUBLE_EQ(sweep.trials[0].compile_seconds, 0.5);
  EXPECT_EQ(sweep.trials[1].outcome, Outcome::compile_failed);
  EXPECT_EQ(sweep.trials[2].outcome, Outcome::launch_failed);
  EXPECT_NE(sweep.trials[0].code_digest, sweep.trials[3].code_digest);
}

TEST(ForeignRecording, ReadsATimeThatIsWrittenAsAString) {
  for (const char* text :
       {R"({"tune_params_keys": [], "cache": {"": {"time": "2.5"}}})",
        R"({"results": [{"configuration": {}, "invalidity": "correct", "times": {"runtimes": ["2.5"]}}]})"}) {
    EXPECT_DOUBLE_EQ(read_bytes(text).sweeps.at(0).trials.at(0).timing.value().seconds, 0.0025);
  }
}

TEST(ForeignRecording, ThatIsEmptyOrUtf16IsRefusedByName) {
  EXPECT_THAT(error_reading(""), HasSubstr("it is empty"));
  EXPECT_THAT(error_reading({"\xff\xfe{\0}\0", 6}), HasSubstr("UTF-16"));
}

TEST(ForeignT4, TrustsInvalidityAndFollowsTheFilesUnit) {
  const Sweep sweep = read_bytes(R"({"metadata": {"timeunit": "microseconds"}, "results": [
    {"configuration": {"tile": "8"}, "invalidity": "correct", "correctness": 0, "times": {"compilation": 2000},
     "measurements": [{"name": "power", "value": 1}, {"name": "time", "value": 30, "unit": ""}]},
    {"configuration": {"tile": "4"}, "invalidity": "correct", "times": {"runtimes": [9, 1, 5]}},
    {"configuration": {"tile": "2"}, "invalidity": "runtime", "correctness": 1,
     "measurements": [{"name": "time", "value": "RuntimeFailedConfig"}]},
    {"configuration": {"tile": "1"}, "invalidity": "constraints"},
    {"configuration": {"tile": "8"}, "invalidity": "timeout"}]})")
                          .sweeps.at(0);
  EXPECT_EQ(sweep.subject.kernel, "fft");
  ASSERT_EQ(sweep.trials.size(), 3);
  EXPECT_EQ(sweep.trials[0].configuration.at("tile"), Scalar(8L));
  EXPECT_DOUBLE_EQ(sweep.trials[0].timing.value().seconds, 30e-6);
  EXPECT_DOUBLE_EQ(sweep.trials[0].compile_seconds, 0.002);
  EXPECT_DOUBLE_EQ(sweep.trials[1].timing.value().seconds, 5e-6);
  EXPECT_EQ(sweep.trials[2].outcome, Outcome::launch_failed);
}

TEST(ForeignRecording, ThatCannotBeReadNamesTheCause) {
  EXPECT_THAT(error_reading(open_cache.substr(0, open_cache.size() - 9)), HasSubstr("cut off after 4 trials"));
  EXPECT_THAT(error_reading(R"({"results": [{"configuration": {}}]})"), HasSubstr(R"(results[0]: "invalidity" is)"));
  EXPECT_THAT(error_reading(R"({"results": [1]})"), HasSubstr("expected trials"));
  EXPECT_THAT(error_reading(std::string(100, '[')), HasSubstr("nested"));
}

}  // namespace
}  // namespace rooftune
