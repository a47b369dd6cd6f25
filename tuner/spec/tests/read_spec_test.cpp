#include "tuner/spec/space.h"
#include "tuner/spec/tests/spec_folder.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;
using ReadSpec = testing::SpecFolder;

TEST_F(ReadSpec, KeepsTheOrderOfKnobsAndBuffers) {
  const Spec& spec = read(
      R"("knobs": {"align": {"values": [1]}}, "buffers": {"extra": {"type": "int", "shape": 1, "access": "read"}})");
  EXPECT_THAT(names_in(spec.knobs), ElementsAre("block", "pad", "align"));
  EXPECT_THAT(names_in(spec.buffers), ElementsAre("input", "output", "extra"));
}

TEST_F(ReadSpec, ResolvesPathsFromItsOwnFolder) {
  write_file(path("include/tile.h"), "");
  const Spec& spec = read(R"("source": "include/../other.cuh", "include_dirs": ["include"], "flags": ["-lineinfo"])");
  EXPECT_EQ(spec.source, path("other.cuh"));
  EXPECT_THAT(spec.include_dirs, ElementsAre(path("include")));
  EXPECT_THAT(spec.flags, ElementsAre("-lineinfo"));
}

TEST_F(ReadSpec, TakesAByteOrderMarkWindowsLineEndsAndComments) {
  std::string text = "\xef\xbb\xbf// A comment\r\n/* Another */";
  for (const char letter : testing::scale_spec) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_EQ(read_text(text).name, "scale");
}

TEST_F(ReadSpec, ReadsWholeNumbersAsIntegersHoweverTheyAreWritten) {
  const Spec& spec = read(
      R"("problems": [{"rows": 1e6, "cols": 1024.0, "type": "float"}], "knobs": {"block": {"values": [8.0, 16]}})");
  EXPECT_EQ(spec.problems[0].name, "rows1000000_cols1024_float");
  EXPECT_EQ(spec.problems[0].fields.at("rows"), Scalar(1'000'000));
  EXPECT_THAT(spec.knobs[0].values, ElementsAre(Scalar(8), Scalar(16)));
}

TEST_F(ReadSpec, MakesIntegersAmongFractionsDoubles) {
  const Spec& spec = read(R"("knobs": {"pad": {"values": [0.5, 2], "default": 2}})");
  EXPECT_THAT(spec.knobs[1].values, ElementsAre(Scalar(0.5), Scalar(2.0)));
  EXPECT_EQ(spec.knobs[1].default_index, 1);
}

TEST_F(ReadSpec, TakesAKnobsValuesFromAnExpression) {
  const Spec& spec = read(R"j("let": {"top": 8}, "knobs": {"block": {"values": "[2**k for k in range(5, top)]"}})j");
  EXPECT_THAT(spec.knobs[0].values, ElementsAre(Scalar(32), Scalar(64), Scalar(128)));
}

TEST_F(ReadSpec, HoldsAKnobAtItsDefaultWhereItsConditionIsFalse) {
  read(R"("let": {"wide": "block > 8"}, "knobs": {"pad": {"default": 6, "when": "wide"}})");
  const Space space(task());
  EXPECT_EQ(space.count(), 3);
  EXPECT_FALSE(space.find({{"block", 8}, {"pad", 0}}));
}

TEST_F(ReadSpec, GivesASpecWithNoProblemsOne) {
  const Spec& spec = read(R"("problems": null, "let": {"rows": 2, "cols": 3, "type": "'int'"})");
  EXPECT_THAT(names_in(spec.problems), ElementsAre("default_problem"));
}

TEST_F(ReadSpec, NumbersLaunchesOfOneFunctionOnlyIfTheyCanRunTogether) {
  const Spec& spec = read(R"("launches": [
    {"kernel": "ns::pass<ns::A, {block}>", "grid": 1, "block": 1, "when": "pad == 0"},
    {"kernel": "ns::pass<ns::B>", "grid": 1, "block": 1, "when": "pad > 0"},
    {"kernel": "ns::pass<ns::C>", "grid": 1, "block": 1, "when": "block == 16"},
    {"kernel": "sum_{type}", "grid": 1, "block": 1},
    {"kernel": "finish", "grid": 1, "block": 1, "name": "sum"}])");
  EXPECT_THAT(names_in(spec.launches), ElementsAre("pass", "pass", "pass_2", "sum_2", "sum"));
}

TEST_F(ReadSpec, LeavesWhatDependsOnTheDeviceUntilThereIsOne) {
  read(R"("buffers": {"input": {"shape": ["sm_count - 90"]}})");
  EXPECT_THAT(plan().buffers[0].shape, ElementsAre(10));
}

TEST_F(ReadSpec, NamesTheCauseAndPlaceOfBadSyntax) {
  const auto error = [&](std::string_view text) { return error_in([&] { read_text(text); }); };
  EXPECT_THAT(error("{\n  \"a\": 1, // why\n}"), StartsWith("line 3, column 1: JSON allows no trailing comma"));
  EXPECT_THAT(error("{\"a\": [1,]}"), StartsWith("line 1, column 10: JSON allows no trailing comma"));
  EXPECT_THAT(error("{'a': 1}"), StartsWith("line 1, column 2: JSON has no single quotes"));
  EXPECT_THAT(error("{\"a\": \"\xe9\"}"), StartsWith("line 1, column 9: the text is not UTF-8"));
  EXPECT_THAT(error(""), StartsWith("line 1, column 1: the file ends too early"));
  EXPECT_THAT(error({"\xff\xfe{\0}\0", 6}), StartsWith("is UTF-16 or binary"));
  EXPECT_THAT(error("{\"a\": 1e999}"), StartsWith("number overflow"));
  EXPECT_THAT(error(std::string(100'000, '[')), StartsWith("is nested more than 64 deep"));
  EXPECT_THAT(error("[]"), StartsWith("expected an object"));
  EXPECT_THAT(error(R"({"a": [1, {}, {"b": 1, "b": 2}]})"), StartsWith("a[2].b: the key is repeated"));
}

TEST(BuiltInSpecs, PlanEveryProblem) {
  int specs = 0;
  for (const auto& folder : std::filesystem::directory_iterator(installed_data() / "kernels")) {
    const Path file = folder.path() / folder.path().filename().concat(".json");
    if (!std::filesystem::exists(file)) continue;
    ++specs;
    const Spec spec = read_spec(file);
    for (const Problem& problem : spec.problems) {
      const Task task{&spec, problem, testing::example_profile().device};
      const Space space(task);
      const Assignment baseline = space.configuration(space.baseline());
      EXPECT_FALSE(make_plan(task, baseline).launches.empty()) << file;
      EXPECT_FALSE(make_workload(task, baseline, 1).data.empty()) << file;
    }
  }
  EXPECT_GE(specs, 3);
}

}  // namespace
}  // namespace rooftune
