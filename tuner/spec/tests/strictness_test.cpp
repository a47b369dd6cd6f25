// No key is passed over, and no arithmetic error, wherever in a spec it is.
#include "tuner/spec/space.h"
#include "tuner/spec/tests/spec_folder.h"

namespace rooftune {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A spec that has every kind of object. `$` is a number that every configuration shares, and `@` one that may vary.
constexpr std::string_view full_spec = R"({"name": "scale", "source": "scale.cuh", "problems": [{"name": "p", "n": 8}],
  "knobs": {"k": {"values": [1, 2], "when": "@"}}, "where": ["@"], "defines": {"A": "{@}"}, "let": {"s": {"x": "@"}},
  "buffers": {
    "a": {"type": "float", "shape": [2, "$"], "pitch": "@", "access": "read", "fill": {"uniform": [0, "$"]}},
    "b": {"type": "int", "shape": [2], "strides": ["@"], "access": "write", "clear": "@", "tolerance": {"absolute": "$"}},
    "c": {"type": "int", "shape": [1], "offset": "@ - 1", "size": "@", "access": "read", "fill": {"expression": "$"}},
    "d": {"type": "int", "shape": ["@"], "access": "scratch", "fill": "$"}},
  "textures": {"t": {"buffer": "a"}}, "surfaces": {"u": {"buffer": "b"}}, "constants": {"camera": "s"},
  "data": {"flat": {"a": "$"}, "own": {}}, "work": {"flops": "$"},
  "setup": {"reuse": "$", "launches": [{"kernel": "f", "grid": 1, "block": 1, "args": ["d"]}]},
  "launches": [{"kernel": "g<{@}>", "grid": "@", "block": "@", "shared": "@", "when": "@", "args": ["@"]}],
  "reference": {"launches": [{"kernel": "h", "grid": "$", "block": 1}]}})";

constexpr std::string_view full_t1 = R"({"Budget": [{"Type": "TuningDuration", "BudgetValue": 1}],
  "ConfigurationSpace": {"TuningParameters": [{"Name": "k", "Values": [1, 2], "Default": 2}],
                         "Conditions": [{"Expression": "k"}]},
  "KernelSpecification": {"KernelName": "f", "KernelFile": "scale.cuh", "ProblemSize": [8], "GridDivX": ["k"],
    "LocalSize": {"X": "k"}, "Arguments": [{"Name": "y", "Type": "int", "Size": 8, "FillValue": 9, "Output": 1}],
    "ReferenceArguments": [{"TargetName": "y", "FillValue": 1, "ValidationThreshold": 1}]}})";

std::string with_ones(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '$' || letter == '@'; }, '1');
  return text;
}

/// Where each key ends: at its closing quote.
std::vector<std::size_t> key_ends(const std::string& text) {
  std::vector<std::size_t> ends;
  for (std::size_t end = 0; (end = text.find("\":", end + 1)) != std::string::npos;) ends.push_back(end);
  return ends;
}

std::string key_before(const std::string& text, std::size_t end) {
  const std::size_t start = text.rfind('"', end - 1) + 1;
  return text.substr(start, end - start);
}

class Strictness : public testing::SpecFolder {
 public:
  /// What `tune` evaluates.
  void use(const std::string& text) {
    read_text(text);
    const Space space(task());
    for (std::optional<Point> point = space.first(); point; point = space.next(*point)) {
      make_plan(task(), space.configuration(*point));
    }
  }

  std::string error_using(const std::string& text) {
    return error_in([&] { use(text); });
  }

  std::string fill_error(const std::string& expression) {
    return error_of(formatted(R"("problems": [{{"rows": 10000, "cols": 10000, "type": "float"}}],
                                 "buffers": {{"input": {{"fill": {{"expression": "{}"}}}}}})",
                              expression));
  }
};

TEST_F(Strictness, EveryKeyThatIsRepeatedIsNamed) {
  for (const std::string& text : {with_ones(std::string(full_spec)), std::string(full_t1)}) {
    ASSERT_NO_THROW(use(text));
    for (const std::size_t end : key_ends(text)) {
      const std::string key = key_before(text, end);
      EXPECT_THAT(error_using(std::string(text).insert(end, "\": 0, \"" + key)),
                  HasSubstr(key + ": the key is repeated"));
    }
  }
}

TEST_F(Strictness, EveryKeyThatIsMisspeltIsNamed) {
  const std::set<std::string> users_names{"camera", "flat", "own"};
  for (const std::string& text : {with_ones(std::string(full_spec)), std::string(full_t1)}) {
    for (const std::size_t end : key_ends(text)) {
      const std::string key = key_before(text, end);
      if (users_names.contains(key) || (key.size() == 1 && key != "X")) continue;
      EXPECT_THAT(error_using(std::string(text).insert(end, 1, key.back())), HasSubstr(key + key.back() + ": "));
    }
  }
}

TEST_F(Strictness, AFieldThatIsReadMayLookLikeASpecialKey) {
  EXPECT_NO_THROW(
      read(R"("problems": [{"rows": 1, "cols": 1, "type": "int", "fname": "a"}], "defines": {"F": "{fname}"})"));
}

TEST_F(Strictness, ArithmeticErrorsAnywhereNameTheCase) {
  const std::map<std::string, std::string> faults{{"1 // (2 - #)", "division by zero"},
                                                  {"(2**62 * # > 0)", "integer overflow"}};
  for (std::size_t place = 0; (place = full_spec.find_first_of("$@", place + 1)) != std::string_view::npos;) {
    const bool varies = full_spec[place] == '@';
    for (auto [fault, message] : std::vector<std::pair<std::string, std::string>>(faults.begin(), faults.end())) {
      fault.replace(fault.find('#'), 1, varies ? "k" : "n // 4");
      const std::string text = with_ones(std::string(full_spec).replace(place, 1, fault));
      EXPECT_THAT(error_using(text), AllOf(HasSubstr(message), HasSubstr(varies ? "k=2" : "n=8"))) << text;
    }
  }
}

TEST_F(Strictness, AnErrorAtOneElementOfMillionsIsFound) {
  EXPECT_THAT(fill_error("1 / (i - 31415926)"),
              AllOf(StartsWith("buffers.input.fill.expression: division by zero"), HasSubstr("with i=31415926;")));
  EXPECT_THAT(fill_error("7 % (abs(i0 - 77) + (i1 - 4321) ** 2)"), HasSubstr("with i0=77 i1=4321;"));
  EXPECT_THAT(fill_error("i * 6364136223846793005 % 100"), HasSubstr("overflow"));
  EXPECT_THAT(fill_error("[1, 2][i % 5000 // 2499 * (i0 == 9)]"), HasSubstr("index 2 is outside"));
  EXPECT_THAT(fill_error("1 / (i - 5) if i != 5 else 1 // (i % 2) + random"), HasSubstr("no error"));
  read(R"("buffers": {"output": {"offset": "0 // (i1 + 1 - pad) + i0 * 10 + i1", "size": 40}})");
  EXPECT_THAT(error_in([&] { std::ignore = plan({{"pad", 6L}}); }),
              AllOf(HasSubstr("i1=5"), HasSubstr("block=8 pad=6")));
}

TEST_F(Strictness, TheDigestCoversIncludedFilesButNotLineEnds) {
  const auto digest_with = [&](std::string_view part) {
    write_file(path("part.json"), part);
    return read(R"("include": ["part.json"])").digest;
  };
  const std::string plain = digest_with("{\"let\": {\"a\": 1}}\n");
  EXPECT_EQ(digest_with("{\"let\": {\"a\": 1}}\r\n"), plain);
  EXPECT_NE(digest_with("{\"let\": {\"a\": 2}}\n"), plain);
}

TEST_F(Strictness, LongListsAreRefused) {
  const auto list_of = [](std::size_t count, const std::string& item) { return join(std::vector(count, item), ","); };
  EXPECT_THAT(error_using("{\"where\": [" + list_of(262'145, "1") + "]}"), HasSubstr("more than 262144 values"));
  EXPECT_THAT(error_of("\"launches\": [" + list_of(1025, "{}") + "]"), HasSubstr("more than 1024 launches"));
}

}  // namespace
}  // namespace rooftune
