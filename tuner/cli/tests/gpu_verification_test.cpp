// What a GPU makes of flawed variants and doubtful references.
#include <cmath>

#include "tuner/cli/tests/examples.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;

using GpuVerification = GpuProject;
using GpuReference = GpuProject;
using VerificationExamples = Project;

Json failure_of(const Json& result, const std::string& variant) {
  for (const Json& failure : result.at("failures")) {
    if (failure.at("configuration").at("variant") == variant) return failure;
  }
  throw std::runtime_error(formatted("{} did not fail: {}", variant, result.dump(2)));
}

void expect_failure(const Json& result, const std::string& variant, const std::string& outcome,
                    const std::string& detail) {
  const Json failure = failure_of(result, variant);
  EXPECT_EQ(failure.at("outcome"), outcome) << failure;
  EXPECT_THAT(failure.at("detail").get<std::string>(), HasSubstr(detail));
  EXPECT_FALSE(failure.contains("seconds")) << failure;
}

std::string winning_variant(const Json& result) { return result.at("winner").at("configuration").at("variant"); }

std::vector<std::string> warnings_of(const Json& result) { return result.at("warnings"); }

Example with_reference_arguments(const Example& example, const std::string& arguments) {
  return with(example, R"("reference": {"launches": [{"kernel": "reference", "block": [256], "grid": [1], "args": [)" +
                           arguments + "]}]}");
}

Example half_written_reference() {
  return with_reference_arguments(scale({"half", "plain"}), R"("output", "input", "n // 2", 0)");
}

Example biased_reference() {
  return with_reference_arguments(scale({"plain"}, {64, 128, 256}), R"("output", "input", "n", 1)");
}

Example faulting_reference() { return with_reference_arguments(scale({"plain"}), R"("output", 0, "n", 0)"); }

Example constant_input() { return with(scale({"plain"}), R"("buffers": {"input": {"fill": 1}})"); }

Example non_finite_input() {
  Example example = with(scale({"plain"}), R"("buffers": {"input": {"fill": {"file": "input.bin"}}})");
  example.files["input.bin"] = raw_file<float>(4000, [](int index) {
    if (index == 7) return INFINITY;
    return index == 9 ? NAN : static_cast<float>(index);
  });
  return example;
}

TEST_F(VerificationExamples, Compile) {
  expect_compiles(scale({"plain", "slow", "wrong", "half", "once", "hoarding", "hanging", "trapping", "memorized",
                         "past_end", "before_start", "into_input"}));
  for (const auto make :
       {half_written_reference, biased_reference, faulting_reference, constant_input, non_finite_input}) {
    expect_compiles(make());
  }
}

TEST_F(GpuVerification, AFastWrongVariantNeverWins) {
  const Json result = tune(scale({"slow", "wrong"}));
  EXPECT_EQ(winning_variant(result), "slow");
  EXPECT_EQ(result.at("verification"), "verified");
  EXPECT_NEAR(result.at("winner").at("seconds").get<double>(), 500e-6, 50e-6);
  EXPECT_THAT(warnings_of(result), ::testing::IsEmpty());
  expect_failure(result, "wrong", "wrong_answer", "4000 of its 4000 values are wrong");
}

TEST_F(GpuVerification, WritingHalfTheOutputFailsStraightAfterAGoodVariant) {
  const Json result = tune(scale({"plain", "half"}));
  EXPECT_EQ(winning_variant(result), "plain");
  expect_failure(result, "half", "wrong_answer", "output[2000] is ");
  expect_failure(result, "half", "wrong_answer", "2000 of its 4000 values are wrong");
}

TEST_F(GpuVerification, WritesOutsideTheOutputAreCaughtAndHarmNoLaterTrial) {
  const Json result = tune(scale({"past_end", "before_start", "into_input", "plain"}));
  expect_failure(result, "past_end", "out_of_bounds", R"(past the end of "output")");
  expect_failure(result, "before_start", "out_of_bounds", R"(before the start of "output")");
  expect_failure(result, "into_input", "out_of_bounds", R"(the read-only "input")");
  EXPECT_EQ(winning_variant(result), "plain");
}

TEST_F(GpuVerification, AVariantThatIsRightOnlyOnItsFirstRunFails) {
  expect_failure(tune(scale({"slow", "once"})), "once", "wrong_answer", "when run again");
}

TEST_F(GpuVerification, ALaunchRefusedForItsRegistersHasNoTime) {
  const Json result = tune(scale({"hoarding"}, {1024, 128}));
  expect_failure(result, "hoarding", "launch_failed", "");
  EXPECT_EQ(failure_of(result, "hoarding").at("configuration").at("block"), 1024);
  EXPECT_EQ(result.at("winner").at("configuration").at("block"), 128);
  EXPECT_GT(result.at("winner").at("resources").at("registers"), 65536 / 1024);
}

TEST_F(GpuVerification, OneTrapAndOneHangInTenLeaveEightTimed) {
  const Example example = with(scale({"plain", "trapping", "hanging"}, {32, 64, 96, 128, 160, 192, 224, 256}),
                               R"("timeout": 2, "where": ["variant == 'plain' or block == 64"])");
  const Json result = tune(example);
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", 8}, {"faulted", 1}, {"timed_out", 1}}));
  EXPECT_EQ(result.at("knobs").at("block").at("values").size(), 8);
  expect_failure(result, "trapping", "faulted", "");
  expect_failure(result, "hanging", "timed_out", "");
}

TEST_F(GpuVerification, AVariantThatPassesOnlyOnTheSweepsDataNeverWins) {
  write(scale({"wrong"}));
  const std::string detail = rooftune("run kernel.json", 1).at("detail");
  ASSERT_THAT(detail, AllOf(HasSubstr("output[0] is "), HasSubstr(", not ")));
  const double first_answer = std::stod(detail.substr(detail.find(", not ") + std::strlen(", not ")));

  const Json result =
      tune(with(scale({"slow", "memorized"}), formatted(R"("defines": {{"FIRST_ANSWER": "{}"}})", first_answer)));
  EXPECT_EQ(winning_variant(result), "slow");
  expect_failure(result, "memorized", "wrong_answer", "on fresh data");
}

TEST_F(GpuVerification, AFailuresReproducerGivesTheSameOutcome) {
  const Json result = tune(scale({"plain", "wrong", "trapping"}));
  ASSERT_EQ(result.at("failures").size(), 2);
  for (const Json& failure : result.at("failures")) {
    const Json again = document_of(shell(failure.at("reproducer").get<std::string>() + " --json"), 1);
    for (const char* key : {"configuration", "outcome", "detail"}) EXPECT_EQ(again.at(key), failure.at(key));
  }
}

TEST_F(GpuVerification, AnUnverifiedVariantUnderTheFloorNeverWins) {
  const double flops_per_second =
      Json::parse(read_file(shelf() / "profile.json")).at("roofs").at("fp32_flops_per_second");
  const Json result = tune(with(scale({"slow", "plain"}),
                                formatted(R"("reference": null, "work": {{"flops": {}}})", 200e-6 * flops_per_second)));
  EXPECT_EQ(winning_variant(result), "slow");
  EXPECT_EQ(result.at("verification"), "agrees_with_default");
  EXPECT_THAT(warnings_of(result), Contains(HasSubstr("1 of 2 configurations beat the floor")));
}

TEST_F(GpuReference, AConstantOneIsCalledOut) {
  EXPECT_THAT(warnings_of(tune(constant_input())), Contains(HasSubstr(R"(is constant in "output")")));
}

TEST_F(GpuReference, NonFiniteValuesAreCalledOut) {
  EXPECT_THAT(warnings_of(tune(non_finite_input())), Contains(HasSubstr("2 non-finite values")));
}

TEST_F(GpuReference, UnwrittenValuesAreCalledOutAndMustStayUnwritten) {
  const Json result = tune(half_written_reference());
  EXPECT_THAT(warnings_of(result), Contains(HasSubstr("leaves 2000 of the 4000 values")));
  EXPECT_EQ(winning_variant(result), "half");
  expect_failure(result, "plain", "wrong_answer", "output[2000]");
}

TEST_F(GpuReference, AGroupThatAgreesAgainstItIsCalledOut) {
  const Json result = tune(biased_reference(), 1);
  EXPECT_EQ(result.at("winner"), nullptr);
  EXPECT_THAT(warnings_of(result), Contains(HasSubstr("3 of 3 configurations agree with each other")));
}

TEST_F(GpuReference, OneThatFaultsIsABadSpecAndLeavesTheStoreEmpty) {
  std::filesystem::remove_all(path("configs"));
  write(faulting_reference());
  EXPECT_THAT(rooftune("tune kernel.json", 2).at("error").get<std::string>(), HasSubstr("kernel.json: reference"));
  EXPECT_THAT(stored_files(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace rooftune::testing
