#include "tuner/protocol/sources.h"

#include <gmock/gmock.h>

#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using Files = std::map<std::string, std::string>;

/// Each call has a folder of its own, with `include` on the search path.
Sources snapshot(const Files& files) {
  const TemporaryFolder folder;
  testing::write_example(folder.path(), {.files = files});
  return load_sources(folder.path() / "main.cuh", {folder.path() / "include"});
}

TEST(Snapshot, ItsDigestFollowsIncludedHeadersAndNothingElse) {
  Files files{{"main.cuh", "#include \"a.h\"\n"}, {"a.h", " #  include <b.h>\n"}, {"include/b.h", "int one;"}};
  const std::string before = snapshot(files).digest;
  files["unused.h"] = "int two;";
  EXPECT_EQ(snapshot(files).digest, before);
  files["include/b.h"] = "int two;";
  EXPECT_NE(snapshot(files).digest, before);
}

TEST(Snapshot, ItsDigestIgnoresLineEndsAndAByteOrderMark) {
  EXPECT_EQ(snapshot({{"main.cuh", "\xEF\xBB\xBFint a;\r\nint b;\r\n"}}).digest,
            snapshot({{"main.cuh", "int a;\nint b;\n"}}).digest);
}

TEST(Snapshot, QuotesLookBesideTheIncluderFirstAndBracketsNever) {
  Files files{{"main.cuh", "#include \"a.h\"\n"}, {"a.h", "int beside;"}, {"include/a.h", "int searched;"}};
  const Sources quoted = snapshot(files);
  EXPECT_THAT(identifiers_in(quoted), ::testing::Contains("beside"));
  files["main.cuh"] = "#include <a.h>\n";
  const Sources bracketed = snapshot(files);
  EXPECT_THAT(identifiers_in(bracketed), ::testing::Contains("searched"));
}

TEST(Snapshot, HeadersThatIncludeEachOtherAreReadOnce) {
  EXPECT_EQ(snapshot({{"main.cuh", "#include \"sub/a.h\""}, {"sub/a.h", "#include \"../main.cuh\""}}).files.size(), 2);
}

TEST(Snapshot, Utf16IsRefusedWithTheFix) {
  const auto load = [] { snapshot({{"main.cuh", std::string("\xFF\xFEi\0", 4)}}); };
  EXPECT_THAT(testing::input_error_of(load), ::testing::EndsWith("main.cuh: is UTF-16 or binary (save it as UTF-8)"));
}

TEST(Snapshot, AReferenceGetsOnlyTheConstantsThatItsSourceHas) {
  const Plan plan = with_known_constants({.constants = {{.symbol = "ns::taps"}, {.symbol = "tap"}}},
                                         snapshot({{"main.cuh", "namespace ns { __constant__ float taps[4]; }"}}));
  ASSERT_EQ(plan.constants.size(), 1);
  EXPECT_EQ(plan.constants[0].symbol, "ns::taps");
}

}  // namespace
}  // namespace rooftune
