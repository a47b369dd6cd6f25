// Files as editors and other systems save them, and files past the limits, through the real program.
#include <regex>

#include "tuner/cli/tests/project.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string with_each(const std::string& text, const std::string& old_part, const std::string& new_part) {
  return std::regex_replace(text, std::regex(old_part), new_part);
}

std::string from_windows(const std::string& text) { return "\xEF\xBB\xBF" + with_each(text, "\n", "\r\n"); }

class SavedInput : public Project {
 public:
  SavedInput() {
    pretend_gpu();
    example.spec = Json::parse(example.spec).dump(2);
    write_example(path("clean"), example);
    EXPECT_EQ(shell("cd clean && rooftune tune kernel.json && rooftune export -o tuned.h").exit_code, 0);
  }

  /// Runs the commands in a copy of the clean project that has these files.
  [[nodiscard]] Ending in_checkout(const Example& saved, const std::string& commands) const {
    EXPECT_EQ(shell("cp -r clean 'Größe 2'").exit_code, 0);
    write_example(path("Größe 2"), saved);
    return shell("cd 'Größe 2' && " + commands);
  }

  Example example = with(pretended({20, 10}), R"("problems": [{"name": "even", "n": 1000000}])");
  std::string check_and_export = "rooftune check && rooftune export -o tuned.h && diff tuned.h ../clean/tuned.h";
};

TEST_F(SavedInput, AWindowsCheckoutHasTheSameWinnersAndHeader) {
  Example saved = example;
  saved.spec = from_windows(saved.spec);
  for (auto& [name, text] : saved.files) text = from_windows(text);
  const Ending ending =
      in_checkout(saved, "rooftune tune kernel.json && diff -r configs ../clean/configs && " + check_and_export);
  EXPECT_EQ(ending.exit_code, 0) << ending.output << ending.log;
}

TEST_F(SavedInput, CommentsAndOtherWaysToWriteANumberChangeNothing) {
  Example saved = example;
  saved.spec =
      "// Größe\n" + with_each(with_each(saved.spec, "1000000", "1e6 /* a million */"), "\\b(64|20|10)\\b", "$1.0");
  const Ending ending = in_checkout(saved, check_and_export);
  EXPECT_EQ(ending.exit_code, 0) << ending.output << ending.log;
}

TEST_F(SavedInput, ANumpyFileThatWouldBeMisreadIsRefusedByName) {
  const std::string header = "{'descr': '>i4', 'fortran_order': False, 'shape': (1000000,), }";
  Example saved = with(example, R"("buffers": {"output": {"access": "read_write", "fill": {"file": "x.npy"}}})");
  saved.files["x.npy"] = formatted("{}{:117}\n", std::string("\x93NUMPY\x01\x00\x76\x00", 10), header);
  const Ending ending = in_checkout(saved, "rooftune tune kernel.json");
  EXPECT_EQ(ending.exit_code, 2);
  EXPECT_THAT(ending.log, AllOf(HasSubstr(R"(x.npy: has the type ">i4")"), HasSubstr(R"(save it as "<i4")")));
}

class InputPastALimit : public Project {
 public:
  [[nodiscard]] std::string refusal_of(const std::string& command) const {
    const Ending ending = shell(command);
    EXPECT_EQ(ending.exit_code, 2) << command << "\n" << ending.log;
    return ending.log;
  }
};

TEST_F(InputPastALimit, EveryReaderRefusesADeviceAndAHugeFile) {
  write(pretended({10}));
  ASSERT_EQ(shell("mkdir -p configs/gpu/winners && truncate --size 64G huge").exit_code, 0);
  const std::map<std::string, std::string> readers{{"spec.json", "space spec.json"},
                                                   {"trials.json", "tune --replay trials.json"},
                                                   {"source.cu", "init source.cu"},
                                                   {"configs/gpu/profile.json", "report"}};
  for (const auto& [file, command] : readers) {
    EXPECT_THAT(refusal_of(formatted("ln -sf /dev/zero {} && rooftune {}", file, command)),
                HasSubstr(file + ": cannot be read: it is a device"));
    EXPECT_THAT(refusal_of(formatted("ln -sf \"$PWD/huge\" {} && rooftune {}", file, command)),
                HasSubstr(file + ": is larger than the limit"));
    std::filesystem::remove(path(file));
  }
}

TEST_F(InputPastALimit, APipeIsReadUnlessItIsEndlessOrHasNoWriter) {
  write(with(pretended({20, 10}), formatted(R"("source": {})", Json(path("work.cuh").string()).dump())));
  EXPECT_EQ(document_of(shell("cat kernel.json | rooftune space /dev/stdin --json")).at("valid"), 2);
  EXPECT_THAT(refusal_of("yes | rooftune space /dev/stdin"), HasSubstr("larger than the limit of 4 MiB"));
  EXPECT_THAT(refusal_of("mkfifo pipe.json && rooftune space pipe.json"), HasSubstr("nothing writes to"));
}

}  // namespace
}  // namespace rooftune::testing
