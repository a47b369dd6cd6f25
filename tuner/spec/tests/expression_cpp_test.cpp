#include <gmock/gmock.h>

#include <cstdlib>

#include "tuner/spec/expression.h"
#include "tuner/spec/tests/expression_cases.h"
#include "tuner/support/files.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

using ::testing::HasSubstr;

std::string cpp_of(std::string_view text) {
  return Expression::parse(text, "scale.json: grid").to_cpp([](const std::string& name) { return "Config::" + name; });
}

/// The compiler's messages, or nothing if `checks` compile as strict C++17 after the two headers.
std::string compile_errors(const std::string& checks) {
  const TemporaryFolder folder;
  const Path common = installed_data() / "kernels" / "common";
  const Path source = folder.path() / "checks.cpp";
  const Path log = folder.path() / "log";
  write_file(source, read_file(common / "choice.h") + read_file(common / "python_math.h") + checks);
  const std::string command =
      formatted("${{CXX:-c++}} -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Wconversion {} 2> {}",
                shell_word(source.string()), shell_word(log.string()));
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): for $CXX and the redirection
  return read_file(log) + (status == 0 ? "" : "failed");
}

TEST(ExpressionCpp, GivesPythonsValuesAtCompileTime) {
  std::string checks = formatted("struct Config {{\n{}}};\n", config_members(testing::example_scope()));
  for (const auto& [text, expected] : testing::python_results()) {
    const bool is_real = std::holds_alternative<double>(expected);
    checks += formatted("static_assert(static_cast<decltype({0})>({1}) == {0}, {2});\n", to_constant(expected),
                        cpp_of(text), string_literal(text));
    checks += formatted("static_assert(rooftune::python::is_real({}) == {});\n", cpp_of(text), is_real);
  }
  EXPECT_EQ(compile_errors(checks), "");
}

TEST(ExpressionCpp, TreatsUnsignedAndNarrowNamesAsPythonIntegers) {
  const std::string config = "struct Config { static constexpr unsigned a = 3; static constexpr short b = 30000; };\n";
  EXPECT_EQ(compile_errors(formatted("{}constexpr long long result = {};\nstatic_assert(result == -13500000000000);\n",
                                     config, cpp_of("(a - 4 if -1 < a else a) * b * b * b // 2"))),
            "");
}

TEST(ExpressionCpp, RefusesWhatCppCannotSay) {
  const auto error_of = [](std::string_view text) { return testing::input_error_of([&] { cpp_of(text); }); };
  EXPECT_THAT(error_of("len(range(n))"), HasSubstr("scale.json: grid: in C++ a list needs a fixed length"));
  EXPECT_THAT(error_of("[n]"), HasSubstr("a list serves only"));
  EXPECT_THAT(error_of("layout < 'b'"), HasSubstr("a string can only be compared"));
  EXPECT_THAT(error_of("n in range(1000)"), HasSubstr("at most 256 items"));
}

}  // namespace
}  // namespace rooftune
