// What a merge keeps, and what it says of the rest.
#include "tuner/store/merge.h"

#include <gmock/gmock.h>

#include "tuner/store/journal.h"
#include "tuner/store/recording.h"
#include "tuner/store/tests/examples.h"
#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

/// The stores of the projects `a` and `b` go into that of `here`. A result is current if its spec's file has its
/// digest.
class Merging : public ::testing::Test {
 public:
  MergeReport merge() const {  // NOLINT(modernize-use-nodiscard)
    const auto exists = [](const Path& file, const std::string& /*kernel*/) { return std::filesystem::exists(file); };
    const auto is_current = [](const Profile& /*profile*/, const Result& result) {
      const Subject& subject = result.subject;
      return subject.spec.starts_with('/') && std::filesystem::exists(subject.spec) &&
             read_file(subject.spec) == subject.spec_digest;
    };
    return merge_stores({root / "a/configs", root / "b/configs"}, store, {exists, is_current});
  }

  /// In that project, with a winner of this tile and time.
  [[nodiscard]] Result result_in(const char* project, int tile, double seconds) const {
    Result result = example_result();
    result.subject.spec = root / project / "scale.json";
    result.winner = correct_trial(tile, seconds);
    result.winner->fingerprint = std::to_string(tile);
    return result;
  }

  [[nodiscard]] Shelf joined() const { return list_shelves(store).at(0); }
  [[nodiscard]] Result kept() const { return load_results(joined(), "scale").at(0); }
  [[nodiscard]] Scalar kept_tile() const { return kept().winner.value().configuration.at("tile"); }

  TemporaryFolder folder;
  Path root = std::filesystem::canonical(folder.path());
  Path store = root / "here/configs";
  Shelf a = save_profile(root / "a/configs", example_profile());
  Shelf b = save_profile(root / "b/configs", example_profile());
};

TEST_F(Merging, KeepsTheFasterWinnerAndNamesTheOther) {
  save_result(a, result_in("a", 32, 2e-6));
  save_result(b, result_in("b", 64, 1e-6));
  const MergeReport report = merge();
  EXPECT_EQ(kept_tile(), Scalar(64));
  ASSERT_THAT(report.conflicts, SizeIs(1));
  const Conflict& conflict = report.conflicts.front();
  EXPECT_EQ(conflict.what, "scale/large");
  EXPECT_THAT(conflict.differences, ElementsAre(Difference::winner));
  EXPECT_EQ(conflict.other.file, a.folder / "winners/scale.json");
  EXPECT_THAT(conflict.other.summary, HasSubstr("tile=32"));
  EXPECT_EQ(conflict.rule, "its winner is faster");
  EXPECT_THAT(merge().written, IsEmpty());
}

TEST_F(Merging, AResultForTheCurrentSourcesBeatsAFasterStaleOne) {
  write_file(root / "here/scale.json", "edited");
  Result current = result_in("a", 32, 2e-6);
  current.subject.spec_digest = "edited";
  save_result(a, current);
  save_result(b, result_in("b", 64, 1e-6));
  EXPECT_THAT(merge().conflicts.at(0).differences, ElementsAre(Difference::winner, Difference::spec));
  EXPECT_EQ(kept_tile(), Scalar(32));
}

TEST_F(Merging, AWinnerThatWasWrongElsewhereOrSharedItsCardLoses) {
  Result witness = result_in("a", 32, 2e-6);
  witness.failures.emplace_back(failed_trial(64, Outcome::wrong_answer)).fingerprint = "64";
  save_result(a, witness);
  save_result(b, result_in("b", 64, 1e-6));
  EXPECT_THAT(merge().conflicts.at(0).rule, HasSubstr("wrong answer"));
  Result shared = result_in("b", 128, 1e-6);
  shared.winner.value().card_was_shared = true;
  save_result(b, shared);
  EXPECT_EQ(merge().conflicts.at(0).rule, "it had the GPU to itself");
  EXPECT_EQ(kept_tile(), Scalar(32));
}

TEST_F(Merging, AWrongAnswerIsRememberedAfterTheResultThatSawItHasLost) {
  Result witness = result_in("a", 32, 3e-6);
  witness.failures.emplace_back(failed_trial(64, Outcome::wrong_answer)).fingerprint = "64";
  save_result(a, witness);
  save_result(b, result_in("b", 128, 2e-6));
  merge();
  save_result(a, result_in("a", 64, 1e-6));
  merge();
  EXPECT_EQ(kept_tile(), Scalar(128));
}

TEST_F(Merging, ReplayedAndDatasheetFiguresStayOnTheirOwnShelves) {
  save_result(a, result_in("a", 32, 2e-6));
  for (const Origin origin : {Origin::replay, Origin::datasheet}) {
    Profile profile = example_profile();
    profile.origin = origin;
    profile.roofs.dram_copy_bytes_per_second *= 2;
    Result faster = result_in("b", 64, 1e-6);
    faster.origin = origin;
    save_result(save_profile(root / "b/configs", profile), faster);
  }
  EXPECT_THAT(merge().conflicts, IsEmpty());
  EXPECT_THAT(list_shelves(store), SizeIs(3));
  EXPECT_EQ(joined().profile.origin, Origin::measured);
  EXPECT_EQ(kept_tile(), Scalar(32));
}

TEST_F(Merging, MatchesDevicesByProfileAndKeepsTheDestinationsFolder) {
  save_result(a, result_in("a", 32, 2e-6));
  std::filesystem::rename(a.folder, root / "a/configs/theirs");
  Profile profile = example_profile();
  profile.roofs.dram_copy_bytes_per_second /= 2;
  std::filesystem::rename(save_profile(store, profile).folder, store / "ours");
  profile.device.sm_count = 50;
  std::filesystem::remove_all(b.folder);
  save_profile(root / "b/configs", profile);
  EXPECT_EQ(merge().conflicts.at(0).rule, "it reached the higher DRAM roof");
  const std::vector<Shelf> shelves = list_shelves(store);
  ASSERT_THAT(shelves, SizeIs(2));
  EXPECT_EQ(shelves[0].profile.device.sm_count, 50);
  EXPECT_EQ(shelves[1].folder, store / "ours");
  EXPECT_EQ(shelves[1].profile.roofs.dram_copy_bytes_per_second, example_profile().roofs.dram_copy_bytes_per_second);
  EXPECT_THAT(load_results(shelves[1], "scale"), SizeIs(1));
}

TEST_F(Merging, ASpecIsTheDestinationsOwnCopyOrElseStaysWhereItIs) {
  write_file(root / "a/scale.json", "");
  save_result(a, result_in("a", 32, 2e-6));
  write_recording(a.folder / "recordings/scale.json",
                  {a.profile, {{.subject = result_in("a", 32, 1).subject, .trials = {correct_trial(32, 1)}}}});
  merge();
  EXPECT_EQ(kept().subject.spec, root / "a/scale.json");
  EXPECT_EQ(read_recording(joined().folder / "recordings/scale.json").sweeps.at(0).subject.spec, root / "a/scale.json");
  std::filesystem::remove_all(store);
  write_file(root / "here/scale.json", "");
  merge();
  EXPECT_EQ(kept().subject.spec, root / "here/scale.json");
}

TEST_F(Merging, EqualCopiesOfASpecBecomeOneAndOthersAreAConflict) {
  write_file(root / "a/scale.json", "");
  write_file(root / "b/scale.json", "");
  Result other = result_in("b", 64, 1e-6);
  other.subject.problem = "small";
  save_result(a, result_in("a", 32, 2e-6));
  save_result(b, other);
  EXPECT_THAT(merge().conflicts, IsEmpty());
  EXPECT_EQ(load_results(joined(), "scale").at(1).subject.spec, root / "a/scale.json");
  std::filesystem::remove_all(store);
  write_file(root / "b/scale.json", other.subject.spec_digest = "another kernel");
  save_result(b, other);
  EXPECT_THAT(merge().conflicts.at(0).differences, ElementsAre(Difference::spec));
  EXPECT_THAT(load_results(joined(), "scale"), SizeIs(2));
}

TEST_F(Merging, JournalsKeepEveryKeyAndAnySignOfAWrongAnswer) {
  Journal first(a, "scale", "large");
  Journal second(b, "scale", "large");
  first.append("only here", correct_trial(8, 1));
  first.append("race", correct_trial(16, 1));
  second.append("race", failed_trial(16, Outcome::wrong_answer));
  first.append("slow node", failed_trial(32, Outcome::timed_out));
  second.append("slow node", correct_trial(32, 1));
  second.append("retried", failed_trial(64, Outcome::faulted));
  second.append("retried", correct_trial(64, 1));
  EXPECT_EQ(merge().trials, 4);
  EXPECT_THAT(merge().written, IsEmpty());
  const Journal journal(joined(), "scale", "large");
  EXPECT_EQ(journal.find("race").value().outcome, Outcome::wrong_answer);
  for (const char* key : {"only here", "slow node", "retried"}) EXPECT_TRUE(journal.find(key).value().timing) << key;
  EXPECT_THAT(input_error_of([&] { merge(); }), HasSubstr("a tune is writing to it"));
}

TEST_F(Merging, TwoRecordingsOfOneNameBothStay) {
  for (const auto& [shelf, tile] : {std::pair(a, 32), std::pair(b, 64)}) {
    write_recording(shelf.folder / "recordings/scale.T4.json.gz",
                    {shelf.profile, {{.subject = example_subject(), .trials = {correct_trial(tile, 1)}}}});
  }
  EXPECT_THAT(merge().conflicts.at(0).differences, ElementsAre(Difference::recording));
  std::vector<Scalar> tiles;
  for (const auto& [file, bytes] : files_under(joined().folder / "recordings")) {
    tiles.push_back(read_recording(file).sweeps.at(0).trials.at(0).configuration.at("tile"));
  }
  EXPECT_THAT(tiles, UnorderedElementsAre(Scalar(32), Scalar(64)));
}

TEST_F(Merging, ABadSourceChangesNothing) {
  save_result(a, result_in("a", 32, 2e-6));
  Journal(a, "scale", "large").append("a", correct_trial(32, 1));
  for (const char* name : {"winners/sum.json", "journal/sum.large.jsonl", "recordings/sum.json", "profile.json"}) {
    write_file(b.folder / name, "<<<<<<< HEAD");
    const auto before = files_under(root);
    EXPECT_THAT(input_error_of([&] { merge(); }), HasSubstr(name));
    EXPECT_EQ(files_under(root), before);
    std::filesystem::remove(b.folder / name);
  }
  EXPECT_THAT(input_error_of([&] { merge(); }), HasSubstr("b/configs: is not a store"));
}

}  // namespace
}  // namespace rooftune::testing
