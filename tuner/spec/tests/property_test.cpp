// Seeded random expressions and spaces, against Python and against trying every combination.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tuner/spec/expression_shortcut.h"
#include "tuner/spec/expression_value.h"
#include "tuner/spec/space_count.h"
#include "tuner/spec/tests/space_examples.h"
#include "tuner/support/errors.h"

namespace rooftune {
namespace {

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  /// Over the names k0 to k4.
  std::string expression(int depth) {
    if (depth == 0) return below(3) > 0 ? formatted("k{}", below(5)) : pick({"0", "2", "-3", "7", "0.5", "True"});
    std::string text = pick({"# + #",
                             "# - # * #",
                             "(# / #)",
                             "# // #",
                             "(# % #)",
                             "-#",
                             "abs(#)",
                             "min(#, #)",
                             "(# < # <= #)",
                             "(# == #)",
                             "(# != #)",
                             "(# >= #)",
                             "(# and # or #)",
                             "(not #)",
                             "(# if # else #)",
                             "(# in [#, #])",
                             "(#) ** 2",
                             "max(#, #, #)",
                             "int(#)",
                             "float(#)",
                             "ceil_div(#, #)",
                             "(int(#) & int(#))",
                             "(int(#) | int(#) ^ int(#))",
                             "(~int(#) << 3)",
                             "(int(#) >> abs(int(#)))",
                             "[#, #][int(#) % 2]",
                             "len([j for j in range(5) if j < #])"});
    for (std::size_t hole = 0; (hole = text.find('#')) != std::string::npos;) {
      text.replace(hole, 1, expression(static_cast<int>(below(depth))));
    }
    return text;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::mt19937_64 random_;
};

TEST(RandomExpressions, HavePythonsValuesAndTypes) {
  if (std::system("python3 -c pass") != 0) GTEST_SKIP() << "there is no python3";  // NOLINT(bugprone-command-processor)
  const Assignment scope{{"k0", 0L}, {"k1", -5L}, {"k2", 12L}, {"k3", 2.5}, {"k4", 3L}};
  std::string script = R"(k0, k1, k2, k3, k4 = 0, -5, 12, 2.5, 3
def ceil_div(a, b):
    return -(-a // b)
def check(text, value):
    try:
        expected = eval(text)
    except ZeroDivisionError:
        expected = None
    assert value == expected and type(value) is type(expected), (text, value, expected)
true, false = True, False
)";
  Generator generator(1);
  for (int count = 0; count < 2000; ++count) {
    const std::string text = generator.expression(3);
    std::string value = "None";
    try {
      const Scalar result = Expression::parse(text, "").evaluate(scope);
      value =
          std::holds_alternative<double>(result) ? formatted("float('{}')", std::get<double>(result)) : to_text(result);
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("by zero"));
    }
    script += formatted("check('{}', {})\n", text, value);
  }
  const TemporaryFolder folder;
  write_file(folder.path() / "check.py", script);
  const std::string command = "python3 " + shell_word((folder.path() / "check.py").string());
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
}

std::vector<Expression> parsed(const std::vector<std::string>& texts) {
  std::vector<Expression> expressions;
  expressions.reserve(texts.size());
  for (const std::string& text : texts) expressions.push_back(Expression::parse(text, ""));
  return expressions;
}

/// Nothing if a condition has an error at a point that no other excludes.
std::optional<std::vector<Point>> by_trying_all(const Space& unconstrained, const std::vector<std::string>& texts) {
  const std::vector<Expression> conditions = parsed(texts);
  std::vector<Point> points;
  for (std::optional<Point> point = unconstrained.first(); point; point = unconstrained.next(*point)) {
    const Assignment scope = unconstrained.configuration(*point);
    bool has_error = false;
    const auto is_false = [&](const Expression& condition) {
      try {
        return !condition.holds(scope);
      } catch (const InputError&) {
        has_error = true;
        return false;
      }
    };
    if (std::ranges::any_of(conditions, is_false)) continue;
    if (has_error) return std::nullopt;
    points.push_back(*point);
  }
  return points;
}

TEST(RandomSpaces, AreCountedAndListedAsTryingEveryCombinationDoes) {
  const testing::KnobTexts knobs{
      {"k0", "[1, 0, -4]"}, {"k1", "[3]"}, {"k2", "[-1, 2, 6, 2**54 + 1]"}, {"k3", "[1.5, -2.0]"}, {"k4", "[7, 1, 2]"}};
  Generator generator(2);
  for (int count = 0; count < 200; ++count) {
    std::vector<std::string> conditions(1 + generator.below(3));
    for (std::string& condition : conditions) condition = generator.expression(2);
    SCOPED_TRACE(join(conditions, "; "));
    const std::optional<std::vector<Point>> expected = by_trying_all(testing::space_of(knobs), conditions);
    if (!expected || expected->empty()) {
      EXPECT_THROW(std::ignore = testing::space_of(knobs, conditions).count(), InputError);
      continue;
    }
    const Space space = testing::space_of(knobs, conditions);
    EXPECT_EQ(space.count(), expected->size());
    StepBudget unlimited;
    const Solver solver({3, 1, 4, 2, 3}, condition_constraints(parsed(conditions), space.knobs(), {}));
    EXPECT_EQ(count_points(solver, unlimited).points, expected->size());
    std::vector<Point> listed;
    for (std::optional<Point> point = space.first(); point; point = space.next(*point)) listed.push_back(*point);
    EXPECT_EQ(listed, *expected);
  }
}

TEST(RandomConditions, AreRuledOutEarlyOnlyWhereNoValuesMeetThem) {
  std::vector<Scalar> digits;
  for (std::int64_t digit = -3; digit < 14; ++digit)
    digits.emplace_back(digit);  // NOLINT(performance-inefficient-vector-operation)
  const std::vector<const std::vector<Scalar>*> values(5, &digits);
  Generator generator(3);
  int ruled_out = 0;
  for (int count = 0; count < 100; ++count) {
    const std::string text = formatted("k0 * k4 - k1 * k2 + k3 < {}", generator.expression(2));
    const auto tree = language::replace_names(Expression::parse(text, "").tree(), [](const std::string& name) {
      return std::make_shared<const language::Node>(
          language::Node{.operation = language::Operation::name, .slot = std::stoul(name.substr(1))});
    });
    const auto shortcut = language::Shortcut::of(*tree, values);
    Point point(values.size());
    for (std::uint32_t& index : point) index = generator.below(digits.size());
    if (!shortcut || shortcut->may_hold(point, 2)) continue;
    ++ruled_out;
    for (point[3] = 0; point[3] < digits.size(); ++point[3]) {
      for (point[4] = 0; point[4] < digits.size(); ++point[4]) ASSERT_EQ(shortcut->holds(point), false) << text;
    }
  }
  EXPECT_GT(ruled_out, 0);
}

TEST(RandomRanges, HoldEveryValueAndHideNoError) {
  using enum language::Operation;
  Generator generator(4);
  const auto any_range = [&] {
    const double low = static_cast<double>(generator.below(20)) - 8;
    return language::Range{low, low + static_cast<double>(generator.below(5))};
  };
  for (const auto operation : {add, subtract, multiply, divide, floor_divide, ceil_div, modulo, power, bit_and, bit_or,
                               bit_xor, shift_left, shift_right}) {
    for (int count = 0; count < 200; ++count) {
      const language::Range first = any_range();
      const language::Range second = any_range();
      const language::Range all = bounds(operation, first, second);
      for (auto left = std::lround(first.low); is_known(all) && left <= std::lround(first.high); ++left) {
        for (auto right = std::lround(second.low); right <= std::lround(second.high); ++right) {
          const double value = language::as_real(calculate(operation, left, right));
          ASSERT_TRUE(all.low <= value && value <= all.high)
              << static_cast<int>(operation) << " " << left << " " << right;
        }
      }
    }
  }
}

TEST(SparseSpace, IsListedWithoutWalkingItsDeadEnds) {
  const std::string sum = "k0 + k1 + k2 + k3 + k4 + k5 + k6 + k7 + k8 + k9 + k10 + k11";
  const Space space = testing::space_of(testing::digit_knobs(12), {sum + " >= 107"});
  EXPECT_EQ(space.first(), Point({8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}));
  EXPECT_EQ(space.count(), 13);
  EXPECT_THAT(testing::input_error_of([&] { testing::space_of(testing::digit_knobs(12), {"k0 < 5", sum + " > 108"}); }),
              ::testing::StartsWith("where[1]: no configuration meets"));
}

TEST(ChainedSpace, OfATrillionPointsIsCountedInFewSteps) {
  std::vector<std::string> ascending;
  for (int knob = 1; knob < 12; ++knob)
    ascending.push_back(formatted("k{} <= k{}", knob - 1, knob));  // NOLINT(performance-inefficient-vector-operation)
  // The multisets of 12 from 10 values: 21 choose 9.
  EXPECT_EQ(testing::space_of(testing::digit_knobs(12), ascending).count(10'000), 293'930);
}

}  // namespace
}  // namespace rooftune
