#include "tuner/store/recording.h"

#include <gmock/gmock.h>

#include "tuner/store/gzip.h"
#include "tuner/store/tests/examples.h"
#include "tuner/support/json.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using testing::correct_trial;
using testing::failed_trial;
using ::testing::HasSubstr;
using testing::input_error_of;

class Recordings : public ::testing::Test {
 public:
  [[nodiscard]] Json written() const {
    write_recording(path, recording);
    return Json::parse(read_file(path));
  }

  [[nodiscard]] std::string error_reading(const std::string& bytes) const {
    write_file(path, bytes);
    return input_error_of([&] { read_recording(path); });
  }

  TemporaryFolder folder;
  Path path = folder.path() / "sweep.json";
  Recording recording{testing::example_profile(), {{testing::example_subject(), {correct_trial(64, 0.002)}}}};
};

TEST_F(Recordings, KeepEveryPartOfATrialAndItsSweep) {
  const Trial trial{.configuration = {{"tile", 8}, {"gain", 2.0}, {"fast", true}, {"layout", "a \"b\""}},
                    .idle_knobs = {"gain"},
                    .detail = "detail",
                    .timing = Timing{1.0 / 3, 0.25, 0.5},
                    .data_seconds = {{"random", 0.125}},
                    .clock_dropped = true,
                    .serves_other_sizes = true,
                    .resources = {1, 2, 3},
                    .compile_seconds = 0.1,
                    .fingerprint = "f",
                    .code_digest = "c",
                    .other_sizes_digest = "s",
                    .output_signature = "o",
                    .warnings = {"w"}};
  Subject subject = testing::example_subject();
  subject.spec = "/somewhere/scale.json";
  subject.overrides = "n=7";
  subject.spec_digest = "sd";
  subject.workload_fingerprint = "wf";
  subject.workload_code_digest = "wc";
  recording.sweeps.push_back({subject, {failed_trial(1, Outcome::faulted), trial}, {correct_trial(8, 0.25)}});
  write_recording(folder.path() / "sweep.json.gz", recording);
  EXPECT_THAT(read_file(folder.path() / "sweep.json.gz"), ::testing::StartsWith("\x1f\x8b"));

  const Recording read = read_recording(folder.path() / "sweep.json.gz");
  const Sweep& sweep = read.sweeps.at(1);
  using ::testing::FieldsAre;
  const auto plain_members = [](const Trial& from) {
    return std::tie(from.configuration, from.idle_knobs, from.outcome, from.detail, from.data_seconds,
                    from.clock_dropped, from.serves_other_sizes, from.changes_layout, from.compile_seconds,
                    from.fingerprint, from.code_digest, from.other_sizes_digest, from.output_signature, from.warnings);
  };
  const Trial& kept = sweep.trials.at(1);
  EXPECT_EQ(plain_members(kept), plain_members(trial));
  EXPECT_THAT(kept.timing, ::testing::Optional(FieldsAre(1.0 / 3, 0.25, 0.5)));
  EXPECT_THAT(kept.resources, FieldsAre(1, 2, 3));
  EXPECT_FALSE(kept.is_transient);
  const auto subject_members = [](const Subject& from) {
    return std::tie(from.kernel, from.spec, from.problem, from.overrides, from.fields, from.baseline,
                    from.has_reference, from.cache, from.compiler, from.flags, from.spec_digest,
                    from.workload_fingerprint, from.workload_code_digest, from.valid_configurations, from.roles);
  };
  EXPECT_EQ(subject_members(sweep.subject), subject_members(subject));
  EXPECT_THAT(sweep.subject.work, FieldsAre(4e7, 4e7, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(sweep.trials.at(0).outcome, Outcome::faulted);
  EXPECT_EQ(sweep.finalists.size(), 1);
  EXPECT_EQ(read.profile.device.name, "Example GPU");
}

TEST_F(Recordings, GiveTimesInMilliseconds) {
  recording.sweeps[0].trials[0].compile_seconds = 0.5;
  Json document = written();
  EXPECT_EQ(document["schema_version"], "1.0.0");
  document["results"][0].erase("rooftune");
  EXPECT_EQ(document["results"], Json::parse(R"([{
    "configuration": {"tile": 64, "layout": "padded"}, "times": {"compilation_time": 500, "runtimes": [2]},
    "invalidity": "correct", "correctness": 1, "objectives": ["time"],
    "measurements": [{"name": "time", "value": 2, "unit": "ms"}]}])"));
}

TEST_F(Recordings, GiveAFailureItsT4NameAndNoTime) {
  const std::map<Outcome, std::string> names{
      {Outcome::compile_failed, "compile"},   {Outcome::launch_failed, "runtime"},
      {Outcome::faulted, "runtime"},          {Outcome::timed_out, "timeout"},
      {Outcome::wrong_answer, "correctness"}, {Outcome::out_of_bounds, "correctness"}};
  for (const auto& [outcome, name] : names) {
    recording.sweeps[0].trials = {failed_trial(1, outcome)};
    const Json result = written()["results"][0];
    EXPECT_EQ(result["invalidity"], name);
    EXPECT_EQ(result["measurements"], Json::array());
  }
}

TEST_F(Recordings, ThatCannotBeUsedAreRefusedWithTheCause) {
  const Json document = written();
  const auto error_with = [&](const char* pointer, const Json& value) {
    Json changed = document;
    changed[Json::json_pointer(pointer)] = value;
    return error_reading(changed.dump());
  };
  EXPECT_THAT(error_with("/metadata/version", 2), HasSubstr("needs a newer rooftune"));
  EXPECT_THAT(error_with("/results/0/rooftune/sweep", 1), HasSubstr("results[0]: the metadata has no sweep 1"));
  EXPECT_THAT(error_with("/results/0/rooftune/timing", nullptr), HasSubstr("has no time"));
  EXPECT_THAT(error_with("/metadata/sweeps/0/subject/kernel", "a/b"), HasSubstr("cannot name a kernel"));
  EXPECT_THAT(error_reading(R"({"trials": []})"), HasSubstr("not a T4 file"));
  EXPECT_THAT(error_reading(document.dump().substr(0, 100)), HasSubstr("cut off after 0 trials"));
  EXPECT_THAT(error_reading(""), HasSubstr("it is empty"));
  EXPECT_THAT(error_reading(gzip(document.dump()).substr(0, 100)), HasSubstr("cut off"));
  EXPECT_THAT(error_reading("\x1f\x8b and then text"), HasSubstr("damaged"));
}

TEST(Gunzip, ReadsMembersInARow) { EXPECT_EQ(gunzip(gzip("ab") + gzip("") + gzip("c"), 3), "abc"); }

TEST(Gunzip, StopsAtItsLimit) {
  const std::string text(200'000, 'x');
  EXPECT_EQ(gunzip(gzip(text), 200'000), text);
  EXPECT_THAT(input_error_of([&] { gunzip(gzip(text), 199'999); }), HasSubstr("beyond the limit"));
}

}  // namespace
}  // namespace rooftune
