#include "tuner/store/store.h"

#include <gmock/gmock.h>

#include <limits>
#include <thread>

#include "tuner/store/folders.h"
#include "tuner/store/tests/examples.h"
#include "tuner/store/winners.h"
#include "tuner/support/json.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

using ::testing::AllOf;
using testing::correct_trial;
using ::testing::ElementsAre;
using testing::example_profile;
using testing::example_result;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using testing::input_error_of;
using ::testing::IsEmpty;
using ::testing::Not;

Profile profile_of(const std::string& name, Origin origin = Origin::measured) {
  Profile profile = example_profile();
  profile.device.name = name;
  profile.origin = origin;
  return profile;
}

class Store : public ::testing::Test {
 public:
  TemporaryFolder project;
  Path store = std::filesystem::canonical(project.path()) / "configs";
  Shelf shelf = save_profile(store, example_profile());
  Path winners = store / "example-gpu/winners/scale.json";
};

TEST_F(Store, ThatDoesNotExistIsEmptyAndIsNotCreated) {
  EXPECT_THAT(list_shelves(store / "absent"), IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(store / "absent"));
}

TEST_F(Store, KeepsAProfile) {
  const Profile profile = list_shelves(store).at(0).profile;
  EXPECT_THAT(profile.device, FieldsAre("Example GPU", 90, 100, 80'000'000'000, 50'000'000, 1024, 2048, 32, 65536,
                                        232448, 233472, 2e9));
  EXPECT_EQ(profile.roofs.fp64_flops_per_second, 5e12);
  EXPECT_EQ(profile.roofs.warm_streams.at(4).bytes, 1e9);
  EXPECT_EQ(profile.driver, "13.0");
}

TEST_F(Store, KeepsAProfilesCostsAndSources) {
  Profile profile = example_profile();
  profile.roofs.costs.dram_latency_seconds = 4e-7;
  profile.sources = {"a datasheet"};
  save_profile(store, profile);
  EXPECT_EQ(list_shelves(store).at(0).profile.roofs.costs.dram_latency_seconds, 4e-7);
  EXPECT_THAT(list_shelves(store).at(0).profile.sources, ElementsAre("a datasheet"));
}

TEST_F(Store, PutsDatasheetsBehindEveryOtherDevice) {
  save_profile(store, profile_of("An Example", Origin::datasheet));
  EXPECT_EQ(list_shelves(store).front().profile.device.name, "Example GPU");
  EXPECT_EQ(shelf_named(list_shelves(store), "example").profile.device.name, "Example GPU");
  EXPECT_EQ(shelf_named(list_shelves(store), "an ex").profile.origin, Origin::datasheet);
}

TEST_F(Store, PrefersAWholeWordOfANameToAPart) {
  save_profile(store, profile_of("NVIDIA L4"));
  save_profile(store, profile_of("NVIDIA L40S"));
  EXPECT_EQ(shelf_named(list_shelves(store), "l4").profile.device.name, "NVIDIA L4");
  EXPECT_EQ(shelf_named(list_shelves(store), "l40").profile.device.name, "NVIDIA L40S");
}

TEST_F(Store, NamesFoldersAfterDeviceAndOrigin) {
  EXPECT_EQ(save_profile(store, profile_of("NVIDIA H100 80GB HBM3")).folder, store / "nvidia-h100-80gb-hbm3");
  EXPECT_EQ(save_profile(store, profile_of("Example GPU", Origin::replay)).folder, store / "example-gpu-replay");
  EXPECT_EQ(save_profile(store, profile_of("../(A) b/")).folder, store / "a-b");
}

TEST_F(Store, SharesAFolderOnlyWithinAModel) {
  Profile profile = example_profile();
  profile.device.memory_bytes = 79'000'000'000;
  EXPECT_EQ(save_profile(store, profile).folder, shelf.folder);
  profile.device.memory_bytes = std::int64_t{40} << 30U;
  EXPECT_FALSE(find_shelf(store, profile.device, Origin::measured));
  EXPECT_EQ(save_profile(store, profile).folder, store / "example-gpu-100sm-40gib");
}

TEST_F(Store, IgnoresForeignFoldersAndDoesNotOverwriteThem) {
  write_file(store / "notes/readme.txt", "mine");
  write_file(store / "other/profile.json", R"({"user": "me"})");
  EXPECT_EQ(list_shelves(store).size(), 1);
  EXPECT_THAT(input_error_of([&] { save_profile(store, profile_of("Other")); }), HasSubstr("rooftune did not write"));
  EXPECT_EQ(read_file(store / "other/profile.json"), R"({"user": "me"})");
}

TEST_F(Store, ReportsADamagedProfile) {
  save_result(shelf, example_result());
  write_file(shelf.folder / "profile.json", "{");
  EXPECT_THAT(input_error_of([&] { list_shelves(store); }), HasSubstr("example-gpu/profile.json: parse error"));
}

TEST_F(Store, FindsADeviceByAUniquePartOfItsName) {
  save_profile(store, profile_of("NVIDIA H100", Origin::replay));
  for (const char* name : {"NVIDIA H100", "NVIDIA H200", "NVIDIA H200 NVL"}) save_profile(store, profile_of(name));
  const auto folder_named = [&](const char* part) { return shelf_named(list_shelves(store), part).folder.filename(); };
  EXPECT_EQ(folder_named("h100"), "nvidia-h100");
  EXPECT_EQ(folder_named("H100-replay"), "nvidia-h100-replay");
  EXPECT_EQ(folder_named("nvidia h200"), "nvidia-h200");
  EXPECT_THAT(input_error_of([&] { folder_named("h200"); }), AllOf(HasSubstr("several"), HasSubstr("H200 NVL")));
  EXPECT_THAT(input_error_of([&] { folder_named("a100"); }), AllOf(HasSubstr("no device"), HasSubstr("Example GPU")));
}

TEST_F(Store, ReplacesOnlyTheSameProblemAndCacheMode) {
  Result result = example_result();
  save_result(shelf, result);
  result.winner = correct_trial(128, 90e-6);
  save_result(shelf, result);
  result.subject.cache = CacheMode::warm;
  save_result(shelf, result);
  result.subject.problem = "huge";
  save_result(shelf, result);
  const std::vector<Result> results = load_results(shelf, "scale");
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results[0].subject.problem, "huge");
  EXPECT_EQ(results[1].subject.cache, CacheMode::cold);
  EXPECT_EQ(results[1].winner.value().configuration.at("tile"), Scalar(128));
  EXPECT_THAT(list_kernels(shelf), ElementsAre("scale"));
  EXPECT_THAT(load_results(shelf, "other"), IsEmpty());
}

TEST_F(Store, RoundsTimesButNotKnobsAndLeavesOutEmptyMembers) {
  Result result = example_result();
  result.winner = correct_trial(64, 0.000123456789);
  result.winner->configuration["seconds"] = 0.123456789;
  save_result(shelf, result);
  EXPECT_THAT(read_file(winners), AllOf(HasSubstr("\"seconds\": 0.000123457\n"), HasSubstr("0.123456789"),
                                        Not(HasSubstr("ties")), Not(HasSubstr("detail"))));
}

TEST_F(Store, DoesNotRewriteAnUnchangedFile) {
  save_result(shelf, example_result());
  std::filesystem::create_hard_link(winners, store / "before");
  save_result(shelf, load_results(shelf, "scale").at(0));
  EXPECT_TRUE(std::filesystem::equivalent(winners, store / "before"));
}

TEST_F(Store, FollowsItsProjectWhenThatMoves) {
  Result result = example_result();
  result.subject.spec = store.parent_path() / "src/scale.json";
  save_result(shelf, result);
  EXPECT_THAT(read_file(winners), HasSubstr(R"("spec": "../../../src/scale.json")"));
  const Path moved = store.parent_path() / "moved";
  std::filesystem::create_directory(moved);
  std::filesystem::rename(store, moved / "configs");
  EXPECT_EQ(load_results(list_shelves(moved / "configs").at(0), "scale").at(0).subject.spec, moved / "src/scale.json");
}

TEST_F(Store, LeavesWinnersThatItCannotReadUntouched) {
  const std::map<std::string, std::string> reasons{
      {"<<<<<<< HEAD", "parse error"},
      {"[1]", "rooftune did not write"},
      {R"({"format": "rooftune-winners", "version": 2})", "needs a newer rooftune"},
      {R"({"format": "rooftune-winners", "version": 1, "results": [{"subject": {"kernel": 1}}]})",
       "results: subject: kernel: type must be string"}};
  for (const auto& [content, reason] : reasons) {
    write_file(winners, content);
    EXPECT_THAT(input_error_of([&] { save_result(shelf, example_result()); }),
                AllOf(HasSubstr(winners.string()), HasSubstr(reason)));
    EXPECT_EQ(read_file(winners), content);
  }
}

TEST_F(Store, WritesNothingThatItCouldNotReadBack) {
  Result result = example_result();
  result.bound.floor_seconds = std::numeric_limits<double>::infinity();
  EXPECT_THAT(input_error_of([&] { save_result(shelf, result); }), HasSubstr("not written"));
  result.subject.kernel = "../scale";
  EXPECT_THAT(input_error_of([&] { save_result(shelf, result); }), HasSubstr("cannot name a kernel"));
  EXPECT_THAT(list_kernels(shelf), IsEmpty());
}

TEST_F(Store, LosesNoResultToAnotherWriter) {
  std::vector<std::jthread> writers(8);
  for (std::size_t index = 0; index < writers.size(); ++index) {
    Result result = example_result();
    result.subject.problem = formatted("size_{}", index);
    writers[index] = std::jthread(save_result, shelf, result);
  }
  writers.clear();
  EXPECT_EQ(load_results(shelf, "scale").size(), 8);
}

TEST_F(Store, ReadsLineEndsThatGitConvertedAndLeavesThem) {
  save_result(shelf, example_result());
  for (const Path& file : {winners, shelf.folder / "profile.json"}) {
    std::string converted;
    for (const char letter : read_file(file)) converted += letter == '\n' ? "\r\n" : std::string(1, letter);
    write_file(file, converted);
    save_result(save_profile(store, example_profile()), example_result());
    EXPECT_EQ(read_file(file), converted);
  }
}

TEST_F(Store, RefusesANumberThatItsMemberCannotHold) {
  const std::string profile = read_file(shelf.folder / "profile.json");
  for (const char* count : {"1e300", "4294967396"}) {
    const std::string_view member = "\"sm_count\": 100";
    write_file(shelf.folder / "profile.json",
               std::string(profile).replace(profile.find(member), member.size(), formatted("\"sm_count\": {}", count)));
    EXPECT_THAT(input_error_of([&] { list_shelves(store); }), AllOf(HasSubstr("sm_count"), HasSubstr("out of range")));
  }
}

TEST_F(Store, RemovesWhatAKilledWriterLeftAndNothingElse) {
  for (const char* name : {".lock", "scale.json.123.tmp", "scale.json.mine.tmp"})
    write_file(winners.parent_path() / name, "");
  save_result(shelf, example_result());
  EXPECT_THAT(folder_entries(winners.parent_path()), ElementsAre(winners, winners.string() + ".mine.tmp"));
}

TEST_F(Store, OneWhoComesBackToAFileSeesWhatOthersSavedMeanwhile) {
  Winners own(shelf, "scale");
  EXPECT_THAT(own.load(), IsEmpty());
  Result other = example_result();
  other.subject.problem = "small";
  save_result(shelf, other);
  other.subject.problem = "tiny";
  own.update([&](const std::vector<Result>& stored) { return stored.empty() ? std::nullopt : std::optional(other); });
  EXPECT_EQ(load_results(shelf, "scale").size(), 2);
}

}  // namespace
}  // namespace rooftune
