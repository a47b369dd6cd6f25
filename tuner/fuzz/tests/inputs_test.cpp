// Replays inputs/<target>/. A file whose name starts with "valid" must be read; the others once broke their parser.
#include <gmock/gmock.h>

#include "tuner/fuzz/targets.h"
#include "tuner/support/errors.h"
#include "tuner/support/tests/example.h"

namespace rooftune::fuzz {
namespace {

/// The message with which the target refuses the bytes, or "".
std::string refusal_of(Target target, std::string_view bytes) {
  try {
    target(bytes);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

class FuzzTarget : public ::testing::TestWithParam<std::string> {};

TEST_P(FuzzTarget, ReadsItsValidInputsAndSurvivesTheRest) {
  int valid_inputs = 0;
  for (const auto& [path, bytes] : testing::files_under(Path(ROOFTUNE_FUZZ_INPUTS) / GetParam())) {
    SCOPED_TRACE(path);
    const std::string refusal = refusal_of(targets().at(GetParam()), bytes);
    if (!path.filename().string().starts_with("valid")) continue;
    ++valid_inputs;
    EXPECT_EQ(refusal, "");
  }
  EXPECT_GT(valid_inputs, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, ::testing::ValuesIn(names_in(targets())),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace rooftune::fuzz
