#include "tuner/spec/expression.h"

#include <gmock/gmock.h>

#include "tuner/spec/tests/expression_cases.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;
using ::testing::StartsWith;

Expression parsed(std::string_view text) { return Expression::parse(text, "scale.json: grid"); }
Scalar value_of(std::string_view text) { return parsed(text).evaluate(testing::example_scope()); }

std::string error_of(std::string_view text) {
  return input_error_of([&] { value_of(text); });
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Expression, GivesPythonsValueAndType) {
  for (const auto& [text, expected] : testing::python_results()) EXPECT_EQ(value_of(text), expected) << text;
}

TEST(Expression, JoinsOrdersAndSearchesStrings) {
  EXPECT_EQ(value_of(R"(layout + '\'s')"), Scalar("padded's"));
  EXPECT_EQ(value_of("'a' < layout and 'add' in layout and len(layout) == 6"), Scalar(true));
}

TEST(Expression, BuildsValueLists) {
  EXPECT_THAT(parsed("[1, 2] + list(range(32, 96+1, 32))").evaluate_list({}),
              ElementsAre(Scalar(1L), Scalar(2L), Scalar(32L), Scalar(64L), Scalar(96L)));
  EXPECT_THAT(parsed("2 * [k / 2 for k in range(3, 0, -1) if k != 2]").evaluate_list({}),
              ElementsAre(Scalar(1.5), Scalar(0.5), Scalar(1.5), Scalar(0.5)));
  EXPECT_THAT(input_error_of([] { std::ignore = parsed("3").evaluate_list({}); }), HasSubstr("expected a list, not 3"));
}

TEST(Expression, ConvertsItsValueOnlyWithoutLoss) {
  EXPECT_EQ(parsed("2048 / 2").evaluate_integer({}), 1024);
  EXPECT_EQ(parsed("True").evaluate_integer({}), 1);
  EXPECT_EQ(parsed("2**62 + 1").evaluate_integer({}), 4611686018427387905);
  EXPECT_EQ(parsed("3").evaluate_number({}), 3.0);
  EXPECT_FALSE(parsed("[] or '' or 0.0").holds({}));
  EXPECT_THAT(input_error_of([] { std::ignore = parsed("5 / 2").evaluate_integer({}); }), HasSubstr("not 2.5"));
  EXPECT_THAT(input_error_of([] { std::ignore = parsed("1e19").evaluate_integer({}); }), HasSubstr("overflow"));
}

TEST(Expression, IsZeroByDefault) { EXPECT_EQ(Expression().evaluate({}), Scalar(0L)); }

TEST(Expression, NamesLeaveOutFunctionsAndComprehensionVariables) {
  EXPECT_THAT(parsed("max([k * a for k in range(b)]) + len([c for c in c])").names(), ElementsAre("a", "b", "c"));
}

TEST(Expression, SubstitutionDoesNotCaptureAndKeepsTheText) {
  const Expression sum = parsed("[step + k for k in [1]][0]").substitute({{"step", parsed("k * 10")}, {"k", {}}});
  EXPECT_EQ(sum.evaluate({{"k", 5L}}), Scalar(51L));
  EXPECT_EQ(sum.text(), "[step + k for k in [1]][0]");
  EXPECT_EQ(sum.origin(), "scale.json: grid");
}

TEST(Expression, RepeatedSubstitutionCannotGrowWithoutBound) {
  const auto double_often = [] {
    Expression sum = parsed("a");
    for (int round = 0; round < 64; ++round) sum = parsed("a + a").substitute({{"a", sum}});
  };
  EXPECT_THAT(input_error_of(double_often), StartsWith("scale.json: grid: more than 20000 terms"));
}

TEST(Expression, AnErrorSaysWhereAndWithWhichValues) {
  EXPECT_EQ(error_of("seven // zero"), R"(scale.json: grid: division by zero, in "seven // zero" with seven=7 zero=0)");
  EXPECT_EQ(error_of("sevn"), R"(scale.json: grid: unknown name "sevn" (did you mean "seven"?))");
}

TEST(Expression, RefusesOverflow) {
  for (const char* text : {"2**63", "2**62 * 2", "2**62 + 2**62", "minus**63 - 1", "-minus**63", "abs(minus**63)",
                           "minus**63 // -1", "1 << 63", "1 << 64", "3**(2**62)", "1e308 * 10", "int(1e19)"}) {
    EXPECT_THAT(error_of(text), HasSubstr("overflow")) << text;
  }
}

TEST(Expression, ExplainsEachMistake) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "expected a value at the end"},
      {"(1", "expected \")\" at the end"},
      {"1 2", "expected an operator at column 3"},
      {"1 if yes", "expected \"else\""},
      {"1 not 2", "expected \"in\""},
      {"yes && yes", "write \"and\""},
      {"seven = 7", "write \"==\""},
      {"seven.real", "unexpected character \".\" at column 6"},
      {"'open", "no closing quote"},
      {"32u", "not a number"},
      {"010", "leading zero"},
      {"99999999999999999999", "does not fit"},
      {"ceildiv(1, 2)", "did you mean \"ceil_div\""},
      {"ceil_div(1)", "too few arguments"},
      {"1 % 0.0", "division by zero"},
      {"0 ** -1", "division by zero"},
      {"minus ** half", "not a real number"},
      {"1 << -1", "negative shift"},
      {"half & 1", "expected an integer"},
      {"layout + 1", "expected a number, not the string \"padded\""},
      {"[1][1]", "index 1 is outside a list of 1"},
      {"[1]", "not a list"},
      {"min([])", "empty list"},
      {"range(0, 1, 0)", "step"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(error_of(text), HasSubstr(message)) << text;
}

TEST(Expression, RefusesDeepNestingOfEveryKind) {
  for (const char* opening : {"(", "[", "-", "not ", "2**", "1+", "abs(", "a[", "1 if 1 else ", "[1 for k in "}) {
    EXPECT_THAT(error_of(repeated(opening, 5000) + "1"), HasSubstr("levels of nesting")) << opening;
  }
  EXPECT_THAT(error_of(repeated(" ", 100'000)), HasSubstr("characters"));
}

TEST(Expression, RefusesHugeLists) {
  for (const char* text : {"len(range(10**18))", "len([1, 2] * 2**62)", "len([[0] * 9999 for k in range(9999)])"}) {
    EXPECT_THAT(error_of(text), HasSubstr("steps")) << text;
  }
}

}  // namespace
}  // namespace rooftune
