// What a spec takes from elsewhere: its build's options, included files and named structs.
#include "tuner/spec/compiler_options.h"
#include "tuner/spec/tests/spec_folder.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using SharedParts = testing::SpecFolder;

TEST(SplitCommand, UnquotesAsAShellDoes) {
  EXPECT_THAT(split_command(R"( nvcc  -DA=\"b\ c\" "-I/my files" 'it''s' "\n\"" "")"),
              ElementsAre("nvcc", R"(-DA="b c")", "-I/my files", "its", R"(\n")", ""));
}

TEST_F(SharedParts, AHeaderTakesTheCommandOfTheFileThatIncludesIt) {
  write_file(path("app/main.cu"), "#include \"../scale.cuh\"\n");
  write_file(path("unrelated.cu"), "#include \"rescale.cuh\"\n");
  write_file(path("my include/a.h"), "");
  write_file(path("toolkit/cuda_runtime.h"), "");
  write_file(path("build/includes_CUDA.rsp"), "-I\"../my include\" -isystem=../toolkit -I ../absent\n");
  write_file(path("build/compile_commands.json"),
             R"([
    {"directory": ".", "file": "../unrelated.cu", "command": "nvcc -DWRONG"},
    {"directory": ".", "file": "../app/main.cu", "command": "nvcc -DN=4 -D ROWS=1 -DDATA=\\\"/home/a\\\" )"
             R"(--options-file includes_CUDA.rsp -O3 -std=c++20 -Xcompiler -DHOST --fmad false -c ../app/main.cu"}])");
  const Spec& spec = read(R"("compile_commands": "build", "defines": {"ROWS": 2})");
  EXPECT_THAT(spec.flags, ElementsAre("-DN=4", "-std=c++20", "--fmad=false"));
  EXPECT_THAT(spec.build_include_dirs, ElementsAre(path("my include")));
}

TEST_F(SharedParts, OptionsThatOnlyNvccKnowsAreKeptForIt) {
  write_file(path("compile_commands.json"),
             R"([{"directory": ".", "file": "scale.cuh", "arguments": ["nvcc", "--extended-lambda", "-DA=b c"]}])");
  EXPECT_THAT(read(R"("compile_commands": "compile_commands.json")").flags, ElementsAre("-DA=b c"));
  EXPECT_THAT(read(R"("compile_commands": ".", "compiler": "nvcc")").flags,
              ElementsAre("--extended-lambda", "-DA=b c"));
}

TEST_F(SharedParts, AHeaderTakesTheProgramsFlagsAndNotATestsAndANoteSaysSo) {
  for (const char* name : {"main.cu", "test.cu"}) write_file(path(name), "#include \"scale.cuh\"");
  write_file(path("compile_commands.json"), R"([{"directory": ".", "file": "main.cu", "command": "nvcc -DGAIN=2"},
                                                {"directory": ".", "file": "test.cu", "command": "nvcc -DGAIN=7"}])");
  const Spec& spec = read(R"("compile_commands": ".")");
  EXPECT_THAT(spec.flags, ElementsAre("-DGAIN=2"));
  EXPECT_THAT(spec.notes, ElementsAre(HasSubstr("those of main.cu, but test.cu")));
}

TEST_F(SharedParts, AHeaderThatTheBuildForcesInMustBeInTheSourceToo) {
  write_file(path("compile_commands.json"), R"([{"directory": ".", "file": "scale.cuh",
    "command": "nvcc -include cmake_pch.hxx -include lib/config.h -Xptxas=-v,-dlcm=cg"}])");
  EXPECT_THAT(error_of(R"("compile_commands": ".")"), HasSubstr("includes lib/config.h before the kernel"));
  write_file(path("other.cuh"), "#include <config.h>\n");
  EXPECT_THAT(read(R"("compile_commands": ".", "source": "other.cuh")").flags,
              ElementsAre("--ptxas-options=-v", "--ptxas-options=-dlcm=cg"));
}

TEST_F(SharedParts, ABuildThatCannotBeReadIsNamed) {
  EXPECT_THAT(error_of(R"("compile_commands": "build")"), HasSubstr("there is no such build folder (configure"));
  write_file(path("build/compile_commands.json"), R"([{"directory": ".", "file": "a.cu", "command": "nvcc @a.rsp"}])");
  write_file(path("build/a.rsp"), "@a.rsp");
  EXPECT_THAT(error_of(R"("compile_commands": "build")"), HasSubstr("do they name each other?"));
}

TEST_F(SharedParts, AnIncludedStructIsPassedByItsName) {
  write_file(path("frame.json"), R"({"let": {"size": {"x": "cols"}, "frame": {"size": "size", "data": "input"}}})");
  read(R"("include": ["frame.json"], "launches": [{"kernel": "k", "grid": 1, "block": 1, "args": ["frame"]}])");
  const Argument frame = plan().launches.at(0).arguments.at(0);
  EXPECT_EQ(frame.at(0).member, ".size.x");
  EXPECT_EQ(frame.at(0).value, Scalar(10L));
  EXPECT_EQ(frame.at(1).value, Scalar("input"));
  EXPECT_THAT(error_of(R"("include": ["frame.json"], "let": {"size": 1})"), HasSubstr("has it already"));
  EXPECT_THAT(error_of(R"("let": {"loop": {"next": "loop"}})"), HasSubstr(R"("loop" is a struct)"));
}

TEST_F(SharedParts, StatedLimitsAreRefused) {
  EXPECT_THAT(error_in([&] { read_text(std::string((4 << 20) + 1, ' ')); }),
              HasSubstr("larger than the limit of 4 MiB"));
  std::string knobs = R"("knobs": {"last": {"values": [1]})";
  for (int knob = 0; knob < 256; ++knob) knobs += formatted(R"(, "k{}": {{"values": [1]}})", knob);
  EXPECT_THAT(error_of(knobs + "}"), HasSubstr("more than 256 knobs"));
  EXPECT_THAT(error_of(R"x("knobs": {"many": {"values": "range(300000)"}})x"), HasSubstr("values in all"));
}

}  // namespace
}  // namespace rooftune
