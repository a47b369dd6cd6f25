#include "tuner/support/text.h"

#include <gmock/gmock.h>

#include <limits>

#include "tuner/support/hash.h"
#include "tuner/support/scalar.h"

namespace rooftune {
namespace {

TEST(Text, ANearMissGetsOneSuggestionAndAFarOneTheChoices) {
  EXPECT_EQ(suggestion("blok", {"grid", "block"}), R"( (did you mean "block"?))");
  EXPECT_EQ(suggestion("GRID", {"grid", "block"}), R"( (did you mean "grid"?))");
  EXPECT_EQ(suggestion("shared", {"grid", "block"}), " (expected one of: grid, block)");
  EXPECT_EQ(suggestion("shared", {}), "");
}

TEST(Text, JoiningKeepsEmptyParts) {
  EXPECT_EQ(join({"", "a", ""}, ","), ",a,");
  EXPECT_EQ(join({}, ","), "");
}

TEST(Text, AnIdentifierIsAsciiAndStartsWithNoDigit) {
  EXPECT_TRUE(is_identifier("_tile2"));
  for (const char* text : {"", "2d", "a-b", "a.json", "größe"}) EXPECT_FALSE(is_identifier(text)) << text;
}

TEST(Text, AShellWordIsQuotedOnlyIfItMustBe) {
  EXPECT_EQ(shell_word("./a.json"), "./a.json");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("my $folder"), "'my $folder'");
  EXPECT_EQ(shell_word("it's"), R"('it'\''s')");
}

TEST(Text, AStringLiteralIsPlainAscii) { EXPECT_EQ(string_literal("\"a\\\né1"), R"("\"a\\\012\303\2511")"); }

TEST(Text, OneLineEscapesControlCharactersOnly) { EXPECT_EQ(one_line("é\n\x1b[0m"), R"(é\x0a\x1b[0m)"); }

TEST(Text, ADurationHasFourFiguresInTheUnitThatItRoundsTo) {
  EXPECT_EQ(duration_text(176.44e-6), "176.4 us");
  EXPECT_EQ(duration_text(5e-9), "5.000 ns");
  EXPECT_EQ(duration_text(2), "2.000 s");
  EXPECT_EQ(duration_text(999.99e-6), "1.000 ms");
  EXPECT_EQ(duration_text(999.99e-3), "1.000 s");
}

TEST(Digest, DependsOnTheBordersBetweenParts) {
  EXPECT_THAT(digest({"ab", "c"}), ::testing::MatchesRegex("[0-9a-f]{32}"));
  EXPECT_EQ(digest({"ab", "c"}), digest({std::string("ab"), "c"}));
  EXPECT_NE(digest({"ab", "c"}), digest({"a", "bc"}));
  EXPECT_NE(digest({"ab"}), digest({"ab", ""}));
}

TEST(Scalars, ReadAsSetTakesThem) {
  EXPECT_EQ(to_text(Assignment{{"tile", 32}, {"layout", "padded"}, {"fast", true}, {"share", 0.5}}),
            "fast=true layout=padded share=0.5 tile=32");
}

TEST(Scalars, KeepTheirTypeAsConstants) {
  EXPECT_EQ(to_constant(2.0), "2.0");
  EXPECT_EQ(to_constant(std::numeric_limits<std::int64_t>::min()), "(-9223372036854775807LL - 1)");
  EXPECT_EQ(config_members({{"big", std::int64_t{1} << 32}, {"layout", "padded"}, {"tile", 32}}),
            "  static constexpr long long big = 4294967296;\n"
            "  static constexpr ::rooftune::Choice layout = ::rooftune::choice(\"padded\");\n"
            "  static constexpr int tile = 32;\n");
}

}  // namespace
}  // namespace rooftune
