#include "tuner/spec/tests/spec_folder.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using MakeWorkload = testing::SpecFolder;

TEST_F(MakeWorkload, FillsInputsUniformlyByDefault) {
  read(R"("buffers": {"counts": {"type": "int", "shape": 1, "access": "read_write"}})");
  const DataSet data = workload().data.at(0);
  EXPECT_EQ(data.name, "");
  ASSERT_EQ(data.inputs.size(), 2);
  EXPECT_THAT(data.inputs[0].parameters, ElementsAre(-1, 1));
  EXPECT_THAT(data.inputs[1].parameters, ElementsAre(0, 100));
}

TEST_F(MakeWorkload, ReplacesFillsInTheDataSetsThatApply) {
  read(R"("problems": [{"rows": 4, "cols": 10, "type": "float", "data": ["own", "flat", "ramp"]}],
          "buffers": {"input": {"fill": {"normal": ["rows", 2]}}},
          "data": {"own": {}, "unused": {}, "flat": {"input": "1 / rows"}, "ramp": {"input": {"expression": "i1 % cols"}}})");
  const std::vector<DataSet> data = workload().data;
  ASSERT_THAT(names_in(data), ElementsAre("own", "flat", "ramp"));
  EXPECT_EQ(data[0].inputs[0].kind, FillKind::normal);
  EXPECT_THAT(data[0].inputs[0].parameters, ElementsAre(4, 2));
  EXPECT_EQ(data[1].inputs[0].kind, FillKind::constant);
  EXPECT_EQ(data[1].inputs[0].parameters[0], 0.25);
  EXPECT_THAT(data[2].inputs[0].code, ::testing::ContainsRegex("i1.*10"));
}

TEST_F(MakeWorkload, GivesEachFillLaunchItsOwnSeedAndTheEarlierInputs) {
  read(R"("buffers": {
    "input": {"fill": {"launch": {"kernel": "a", "grid": 1, "block": 1, "args": ["seed", "input"]}}},
    "mask": {"type": "int", "shape": 1, "access": "read", "fill": {"source": "other.cuh",
             "launch": {"kernel": "b", "grid": 1, "block": 1, "args": ["seed", "mask", "input"]}}}})");
  const auto seed_of = [&](std::uint64_t seed, std::size_t input) {
    return std::get<std::int64_t>(workload(seed).data[0].inputs[input].plan.value().launches[0].arguments[0][0].value);
  };
  const std::set seeds{seed_of(0, 0), seed_of(0, 1), seed_of(UINT64_MAX, 0), seed_of(UINT64_MAX, 1)};
  EXPECT_EQ(seeds.size(), 4);
  EXPECT_GE(*seeds.begin(), 0);
  EXPECT_LE(*seeds.rbegin(), INT32_MAX);

  const Plan mask = workload().data[0].inputs[1].plan.value();
  EXPECT_EQ(mask.source, path("other.cuh"));
  ASSERT_THAT(names_in(mask.buffers), ElementsAre("input", "mask"));
  EXPECT_EQ(mask.buffers[0].access, Access::read);
  EXPECT_EQ(mask.buffers[1].access, Access::write);
}

TEST_F(MakeWorkload, KeepsEverythingThatKnobsTouchOutOfTheReference) {
  const Spec& spec = read(R"("knobs": {"pad": {"macro": true, "default": 6}},
    "defines": {"ROWS": "{rows}", "BLOCK": "{block}"}, "constants": {"width": "cols", "threads": "block"},
    "buffers": {"output": {"pitch": "cols + pad", "clear": true}, "sums": {"type": "int", "shape": 2, "access": "scratch"}},
    "reference": {"clear": ["sums"], "launches": [{"kernel": "k", "grid": 1, "block": 1, "args": ["sums"]}]})");
  EXPECT_TRUE(has_reference(spec));
  const Plan reference = workload().reference.value();
  EXPECT_EQ(reference.source, path("scale.cuh"));
  EXPECT_THAT(reference.knobs, IsEmpty());
  EXPECT_THAT(reference.macros, ElementsAre(Pair("ROWS", "4")));
  EXPECT_THAT(reference.constants, ElementsAre(::testing::Field(&Constant::symbol, "width")));
  ASSERT_THAT(names_in(reference.buffers), ElementsAre("input", "output", "sums"));
  EXPECT_EQ(reference.buffers[1].layout.elements, 40);
  EXPECT_FALSE(reference.buffers[1].clear);
  EXPECT_TRUE(reference.buffers[2].clear);
}

TEST_F(MakeWorkload, FindsTheExpectedFileOfEachDataSet) {
  write_file(path("flat_4.bin"), "");
  read(R"("data": {"flat": {}}, "reference": {"files": {"output": "{data}_{rows}.bin"}})");
  EXPECT_EQ(workload().data[0].expected.at(0).file, path("flat_4.bin"));
  EXPECT_FALSE(workload().reference);
}

TEST_F(MakeWorkload, FallsBackOnTheDefaultConfiguration) {
  EXPECT_FALSE(has_reference(read("")));
  EXPECT_EQ(workload().reference.value().knobs, (Assignment{{"block", 8}, {"pad", 0}}));
}

using CompulsoryWork = testing::SpecFolder;

TEST_F(CompulsoryWork, CountsLogicalBytesWithoutPaddingOrScratch) {
  read(R"("buffers": {"output": {"pitch": 64}, "state": {"type": "half2", "shape": 3, "access": "read_write"},
                      "table": {"type": "int", "shape": 999, "access": "scratch"}})");
  EXPECT_EQ(compulsory_work(task()).read_bytes, 172);
  EXPECT_EQ(compulsory_work(task()).write_bytes, 172);
}

TEST_F(CompulsoryWork, TakesWhatTheSpecStates) {
  read(R"("work": {"flops": "2 * rows * cols", "read_bytes": 0})");
  EXPECT_THAT(compulsory_work(task()), ::testing::FieldsAre(0, 160, 80, 0, 0, 0, 0, 0));
}

}  // namespace
}  // namespace rooftune
