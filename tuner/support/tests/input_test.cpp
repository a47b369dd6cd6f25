#include "tuner/support/input.h"

#include <gmock/gmock.h>

#include "tuner/support/spelling.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using ::testing::HasSubstr;

std::string text_of_file(std::string_view bytes, std::size_t limit_bytes = 100) {
  const TemporaryFolder folder;
  write_file(folder.path() / "file", bytes);
  return read_text(folder.path() / "file", limit_bytes);
}

TEST(ReadText, GivesEveryLineEndAsANewline) {
  EXPECT_EQ(text_of_file("\xEF\xBB\xBF"
                         "a\r\nb\r\rc\r\r\nd\n\r"),
            "a\nb\n\nc\nd\n\n");
}

TEST(ReadText, TakesAFileAtTheLimitAndNoLonger) {
  EXPECT_EQ(text_of_file("abc", 3), "abc");
  EXPECT_THAT(testing::input_error_of([] { text_of_file("abcd", 3); }),
              HasSubstr("file: is larger than the limit of 3"));
}

TEST(CheckNesting, CountsOnlyTheBracketsOutsideStrings) {
  const std::string deepest(64, '[');
  EXPECT_NO_THROW(check_nesting(deepest + R"("\"[{", 1] , [)"));
  EXPECT_THAT(testing::input_error_of([&] { check_nesting(deepest + R"("]\\", {)"); }), HasSubstr("more than 64 deep"));
}

TEST(EditDistance, CountsASwapOfNeighboursOnceAndIgnoresCase) {
  EXPECT_EQ(edit_distance("kitten", "sitting"), 3);
  EXPECT_EQ(edit_distance("nmae", "Name"), 1);
  EXPECT_EQ(edit_distance("", "abc"), 3);
}

}  // namespace
}  // namespace rooftune
