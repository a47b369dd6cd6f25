// What a resumed run takes from its journal. Nothing here compiles.
#include "tuner/tuning/history.h"

#include "tuner/support/tests/testing.h"
#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Recalling : public ::testing::Test {
 public:
  History& resume(bool retries = false) {
    history.reset();
    write_example(folder.path(), example);
    const LoadedSpec& loaded = catalog.emplace().load(folder.path() / "kernel.json");
    job.emplace(select_all({&loaded}, {}).front(), shelf.profile.device);
    history.emplace(*job, History::Conditions{}, journal.emplace(shelf, "work", "even"), retries).recall();
    return *history;
  }

  [[nodiscard]] Trial trial(int microseconds, Outcome outcome = Outcome::correct) const {
    const double seconds = microseconds * 1e-6;
    return {.configuration = taking(microseconds),
            .outcome = outcome,
            .timing = outcome == Outcome::correct ? std::optional(Timing{seconds, seconds, seconds}) : std::nullopt,
            .fingerprint = fingerprint(job.value().build_for(taking(microseconds))),
            .code_digest = std::to_string(microseconds)};
  }

  /// Each as its microseconds, negative if it failed.
  std::vector<std::int64_t> recalled(bool retries = false) {
    std::vector<std::int64_t> found;
    for (const Brief& brief : resume(retries).take_recalled()) {
      found.push_back(std::get<std::int64_t>(brief.whole().configuration.at("microseconds")) *
                      (brief.seconds ? 1 : -1));
    }
    return found;
  }

  TemporaryFolder folder;
  Shelf shelf = save_profile(folder.path() / "configs", example_profile());
  Example example = pretended({1, 2, 3, 4, 5, 6, 7});
  std::optional<Catalog> catalog;
  std::optional<Job> job;
  std::optional<Journal> journal;
  std::optional<History> history;
};

TEST_F(Recalling, TrialsComeBackInTheOrderThatTheyFinishedButNotThoseThatTheMachineFailed) {
  History& first = resume();
  Trial transient = trial(4, Outcome::timed_out);
  transient.is_transient = true;
  for (const Trial& one : {trial(3), transient, trial(1, Outcome::faulted), trial(2)}) first.settle(one, true);
  EXPECT_THAT(recalled(), ElementsAre(3, -1, 2));
  EXPECT_EQ(resume().fastest_recalled().value().configuration, taking(2));
}

TEST_F(Recalling, AnEditOfTheSpecKeepsJustTheTrialsWhoseLaunchesItSpares) {
  History& first = resume();
  for (const int microseconds : {1, 2, 3, 4}) first.settle(trial(microseconds), true);
  example = with(pretended({1, 3, 4, 9}), R"json("launches": [{"kernel": "work<{fate}>", "block": 64,
      "grid": "2 if microseconds == 3 else 1", "args": ["output", "microseconds"]}])json");
  EXPECT_THAT(recalled(), ElementsAre(1, 4));
}

TEST_F(Recalling, AnEditOfAnIncludedFileKeepsNone) {
  History& first = resume();
  first.settle(trial(2), true);
  example.files.at("factor.cuh") = "constexpr int factor = 3;\n";
  EXPECT_THAT(recalled(), IsEmpty());
}

TEST_F(Recalling, ALineWhoseConfigurationIsDamagedVouchesForNoOther) {
  History& first = resume();
  first.settle(trial(2), true);
  const Path file = list_journals(shelf).at(0);
  std::string text = read_file(file);
  write_file(file, text.replace(text.find("\"microseconds\":2"), 16, "\"microseconds\":3"));
  EXPECT_THAT(recalled(), IsEmpty());
}

TEST_F(Recalling, MachineCodeFromAnEarlierRunIsNotTimedAgain) {
  History& first = resume();
  first.settle(trial(2), true);
  Trial twin = trial(5);
  EXPECT_FALSE(resume().twin_for(twin));
  twin.code_digest = "2";
  EXPECT_EQ(resume().twin_for(twin).value().timing.value().seconds, 2e-6);
}

TEST_F(Recalling, ARetryForgetsFaultsHangsSharedCardsAndGivenUpCompilesOnceARun) {
  History& first = resume();
  std::vector trials{
      trial(1, Outcome::faulted),        trial(2, Outcome::timed_out),    trial(3), trial(4, Outcome::compile_failed),
      trial(5, Outcome::compile_failed), trial(6, Outcome::wrong_answer), trial(7)};
  trials[2].card_was_shared = true;
  trials[3].warnings = {"It was given up."};
  for (const Trial& one : trials) first.settle(one, true);
  EXPECT_THAT(recalled(), ElementsAre(-1, -2, 3, -4, -5, -6, 7));
  EXPECT_THAT(recalled(true), ElementsAre(-5, -6, 7));

  History& retry = resume(true);
  EXPECT_FALSE(retry.trial_of(trials[0].fingerprint));
  EXPECT_FALSE(retry.twin_for(trials[0]));
  retry.settle(trials[0], true);
  EXPECT_TRUE(retry.trial_of(trials[0].fingerprint));
}

TEST_F(Recalling, AFaultInTheFinalStandsUntilARetryPasses) {
  History& first = resume();
  first.settle(trial(2), true);
  first.keep_final({trial(2, Outcome::faulted)});
  EXPECT_THAT(recalled(), ElementsAre(-2));
  EXPECT_THAT(recalled(true), ElementsAre(2));
  History& retry = resume(true);
  retry.keep_final({trial(2)});
  EXPECT_THAT(recalled(), ElementsAre(2));
}

TEST_F(Recalling, TimesFromTwoFinalsAreNeverCompared) {
  History& first = resume();
  std::vector finalists{trial(1), trial(2)};
  first.keep_final(finalists);
  EXPECT_TRUE(resume().final_of(finalists));
  finalists[0].timing.value().seconds = 9e-6;
  finalists[1].is_transient = true;
  resume().keep_final(finalists);
  EXPECT_FALSE(resume().final_of(finalists));
}

}  // namespace
}  // namespace rooftune::testing
