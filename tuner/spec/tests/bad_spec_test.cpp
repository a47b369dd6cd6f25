#include "tuner/spec/tests/spec_folder.h"

namespace rooftune {
namespace {

class BadSpec : public testing::SpecFolder {
 protected:
  void expect(const std::string& changes, const std::string& message) {
    EXPECT_THAT(error_of(changes), ::testing::StartsWith(message)) << changes;
  }

  void expect_in(const std::string& buffer, const std::string& changes, const std::string& message) {
    expect(formatted(R"("buffers": {{"{}": {{{}}}}})", buffer, changes), "buffers." + buffer + message);
  }

  void expect_in_launch(const std::string& members, const std::string& message) {
    expect(formatted(R"("launches": [{{"kernel": "k", "block": 1, {}}}])", members), "launches[0]" + message);
  }

  void expect_in_texture(const std::string& buffer, const std::string& members, const std::string& message) {
    expect(formatted(R"("buffers": {{"input": {{{}}}}}, "textures": {{"view": {{"buffer": "input"{}}}}},
                        "launches": [{{"kernel": "k", "block": 1, "grid": 1, "args": ["view"]}}])",
                     buffer, members),
           "textures.view" + message);
  }
};

TEST_F(BadSpec, HasAnUnknownMissingOrMistypedKey) {
  expect(R"("knob": {})", R"(knob: unknown key (did you mean "knobs"?))");
  expect(R"("source": null)", R"(the key "source" is missing)");
  expect(R"("where": "pad < 2")", R"(where: expected a list in [ ], not "pad < 2")");
  expect(R"("score": "meen")", R"(score: unknown value "meen" (did you mean "mean"?))");
  expect(R"("timeout": 0)", "timeout: expected a positive number");
  expect(R"("a\nb": 1)", R"(a\x0ab: unknown key)");
}

TEST_F(BadSpec, NamesAFileThatIsNotThere) {
  expect(R"("source": "gone.cuh")", "source: there is no file " + path("gone.cuh").string());
  expect(R"("include_dirs": ["scale.cuh"])", "include_dirs[0]: there is no folder");
  expect_in("input", R"("fill": {"file": "x{rows}.npy"})", ".fill.file: there is no file " + path("x4.npy").string());
}

TEST_F(BadSpec, HasAFlagThatIsNotItsToGive) {
  expect(R"("flags": ["-I../x"])", R"(flags[0]: "-I../x" cannot be a flag (list the folder in "include_dirs"))");
  expect(R"("flags": ["--gpu-architecture=sm_90"])", R"(flags[0]: "--gpu-architecture=sm_90" cannot be a flag)");
  expect(R"("flags": ["-G", "-o"])", R"(flags[1]: "-o" cannot be a flag)");
}

TEST_F(BadSpec, DeclaresANameThatCannotBeUsed) {
  expect(R"("name": "my-kernel")", R"(name: "my-kernel" is not an identifier)");
  expect(R"("knobs": {"register": {"values": [1]}})", R"(knobs.register: "register" is a C++ keyword)");
  expect(R"("knobs": {"rows": {"values": [1]}})", R"(knobs.rows: "rows" is already a problem field)");
  expect(R"("let": {"sm_count": 1})", R"(let.sm_count: "sm_count" is already a device fact)");
  expect(R"("let": {"in": 1})", R"(let.in: "in" is a reserved word)");
}

TEST_F(BadSpec, UsesANameThatItCannotSee) {
  expect_in_launch(R"("grid": "blok")", R"(.grid: unknown name "blok" (did you mean "block"?))");
  expect_in_launch(R"("grid": "input")", R"(.grid: may not depend on the buffer "input")");
  expect_in("input", R"("shape": ["block"])", R"(.shape[0]: may not depend on the knob "block")");
  expect(R"("let": {"a": "b", "b": 1})", R"(let.a: "b" is used before it is defined)");
  expect(R"("let": {"n": "pad"}, "work": {"flops": "n"})",
         R"(work.flops: may not depend on the knob "pad", which "n" uses)");
  expect(R"("knobs": {"pad": {"values": "[rows]"}})",
         R"(knobs.pad.values: may not depend on the problem field "rows")");
  expect(R"("let": {"i": 3}, "buffers": {"input": {"fill": {"expression": "i"}}})",
         R"(buffers.input.fill.expression: "i" has its own meaning here)");
}

TEST_F(BadSpec, HasProblemsThatDisagree) {
  expect(R"("problems": [])", "problems: is empty");
  expect(R"("problems": [{"n": 1}, {}])", R"(problems[1]: the field "n" is missing)");
  expect(R"("problems": [{"n": 1}, {"n": "2"}])", R"(problems[1].n: 1 and "2" differ in type)");
  expect(R"("problems": [{"n": 1}, {"n": 1.0}])", R"(problems[1]: an earlier problem is called "n1" too)");
  expect(R"("problems": [{"n": 9223372036854775808}])", "problems[0].n: 9223372036854775808 is too large");
  expect(R"("problems": [{"data": ["flt"]}], "data": {"flat": {}})", R"(problems[0].data[0]: unknown value "flt")");
}

TEST_F(BadSpec, HasAKnobOrMacroThatCannotWork) {
  expect(R"("knobs": {"pad": {"values": []}})", "knobs.pad.values: is empty");
  expect(R"("knobs": {"pad": {"values": [1, 2, 1.0]}})", "knobs.pad.values: 1 is listed twice");
  expect(R"("knobs": {"pad": {"values": [1, true]}})", "knobs.pad.values: 1 and true differ in type");
  expect(R"("knobs": {"pad": {"default": 7}})", "knobs.pad.default: 7 is not among");
  expect(R"("knobs": {"pad": {"values": ["a\nb"], "macro": true}})", R"(knobs.pad.macro: "a\x0ab" has a line break)");
  expect(R"("knobs": {"pad": {"macro": "P"}}, "defines": {"P": 1})", R"(defines.P: the knob "pad" already sets)");
  expect(R"("defines": {"P": "{rows"})", R"(defines.P: "{" has no partner)");
}

TEST_F(BadSpec, HasABufferThatCannotExist) {
  expect(R"("buffers": {"output": {"access": "scratch"}})", "buffers: there is no output");
  expect_in("input", R"("type": "flaot")", R"(.type: unknown type "flaot" (did you mean "float"?))");
  expect_in("input", R"("type": "type")", R"(.type: unknown type "type" (did you mean "{type}"?))");
  expect_in("input", R"("shape": ["rows - 4"])", ".shape[0]: is 0, but must be at least 1");
  expect_in("input", R"("shape": ["2**40", "2**40"])", ".shape[0]: makes a buffer of more than");
  expect_in("input", R"("clear": true)", ".clear: an input cannot be cleared");
  expect_in("output", R"("tolerance": 0.1)", ".tolerance: expected 0 or an object");
}

TEST_F(BadSpec, HasALayoutWithNoRoomForEachElement) {
  expect_in("output", R"("pitch": 9)", ".pitch: is 9, so elements overlap (make it at least 10)");
  expect_in("output", R"("strides": [1, 3])", ".strides[1]: is 3, so elements overlap (make it at least 4)");
  expect_in("output", R"("strides": [10, -1])", ".strides[1]: is -1, but must be at least 1");
  expect_in("output", R"("strides": [1])", ".strides: has 1 strides for 2 extents");
  expect_in("output", R"("pitch": 10, "size": 40)", ": has more than one layout");
  expect_in("output", R"("offset": "i0", "size": 39)", ".size: is 39, but must be at least 40");
  expect_in("output", R"("offset": "i0 * 11 + i1", "size": 40)", ".offset: puts the last element at 42");
}

TEST_F(BadSpec, HasAFillThatDoesNotSuitItsBuffer) {
  expect_in("output", R"("fill": 0)", R"(.fill: a "write" buffer is not filled)");
  expect_in("input", R"("fill": "zeros")", R"(.fill: expected "uniform", "normal", a number)");
  expect_in("input", R"("fill": {"uniform": [1, 1]})", ".fill.uniform[1]: is 1, but must be above 1");
  expect_in("input", R"("fill": {"uniform": [0, 1], "file": "x"})", ".fill: needs exactly one of");
  expect_in("input", R"("type": "uchar", "fill": 256)", ".fill: 256 does not suit uint8");
  expect_in("input", R"("fill": {"launch": {"kernel": "k", "grid": 1, "block": 1}})",
            R"(.fill.launch.args: "input" is not passed)");
  expect_in("input", R"("fill": {"launch": {"kernel": "k", "grid": 1, "block": 1, "args": ["output"]}})",
            R"(.fill.launch.args[0]: "output" cannot be passed)");
  expect(R"("data": {"flat": {"output": 1}})", R"(data.flat.output: "output" is a "write" buffer)");
}

TEST_F(BadSpec, HasATextureThatCudaCannotMake) {
  expect_in_texture(R"("shape": [2, 2, 2])", "", R"(.buffer: "input" has 3 extents)");
  expect_in_texture(R"("type": "float3")", "", ": CUDA has no format for float3");
  expect_in_texture(R"("type": "double")", "", ": CUDA has no format for double");
  expect_in_texture(R"("type": "uchar")", R"(, "filter": "linear")", R"(: a "linear" filter cannot give integers)");
  expect_in_texture(R"("strides": [1, 4])", "", R"(: "input" is not stored in rows)");
  expect_in_texture("", R"(, "normalized_values": true)", R"(: "normalized_values" needs integers)");
  expect_in_texture("", R"(, "address": "wrap")", R"(: "wrap" needs "normalized_coordinates")");
}

TEST_F(BadSpec, HasALaunchThatCannotRun) {
  expect(R"("launches": [])", "launches: is empty");
  expect_in_launch(R"("grid": [1, 1, 1, 1])", ".grid: has 4 extents");
  expect_in_launch(R"("grid": 1, "args": ["type"])", R"(.args[0]: "float" cannot be passed)");
  expect_in_launch(R"("grid": 1, "when": false)", ".when: is false, which leaves no launch");
  expect_in_launch(R"("grid": 1, "name": "new")", R"(.name: "new" is a C++ keyword)");
  expect(R"("launches": [{"kernel": "a", "grid": 1, "block": 1, "name": "pass"},
                         {"kernel": "b", "grid": 1, "block": 1, "name": "pass"}])",
         R"(launches[1].name: launches[0] is called "pass" too)");
  expect(R"("constants": {"taps": "output"})", R"(constants.taps: "output" is a "write" buffer)");
}

TEST_F(BadSpec, HasAReferenceThatIsIncompleteOrNeedsKnobs) {
  expect(R"("reference": {"files": {}})", R"(reference.files: the output "output" has no file)");
  expect(R"("reference": {"launches": [{"kernel": "k<{pad}>", "grid": 1, "block": 1}]})",
         R"(reference.launches[0].kernel: may not depend on the knob "pad")");
  expect(R"("buffers": {"sums": {"type": "int", "shape": "block", "access": "scratch"}},
            "reference": {"launches": [{"kernel": "k", "grid": 1, "block": 1, "args": ["sums"]}]})",
         R"(reference.launches[0].args[0]: "sums" cannot be passed)");
}

}  // namespace
}  // namespace rooftune
