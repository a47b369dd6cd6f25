// Files that a released rooftune wrote. They are never renewed.
#include <gmock/gmock.h>

#include <sstream>

#include "tuner/store/journal.h"
#include "tuner/store/merge.h"
#include "tuner/store/recording.h"
#include "tuner/store/records_json.h"
#include "tuner/store/store.h"

namespace rooftune {
namespace {

Path released_store() {
  return std::filesystem::canonical(installed_data() / "kernels").parent_path() / "tuner/store/tests/version_1";
}

TEST(ReleasedStore, KeepsEveryMemberOfItsWinnersWhenAnotherIsAdded) {
  const TemporaryFolder folder;
  std::filesystem::copy(released_store(), folder.path(), std::filesystem::copy_options::recursive);
  const Shelf shelf = list_shelves(folder.path()).at(0);
  const Path file = shelf.folder / "winners/icp_system.json";
  const Json before = Json::parse(read_file(file));

  Result added = load_results(shelf, "icp_system").at(0);
  added.subject.problem = "zzz";
  save_result(shelf, added);
  Json after = Json::parse(read_file(file));
  ASSERT_EQ(after["results"].size(), 6);
  after["results"].erase(5);
  EXPECT_EQ(after, before);
}

TEST(ReleasedStore, HasAProfileAndARecordingThatOpen) {
  const Shelf shelf = list_shelves(released_store()).at(0);
  EXPECT_EQ(shelf.profile.device.sm_count, 132);
  EXPECT_EQ(shelf.profile.roofs.cold_streams.size(), 31);
  const Recording recording = read_recording(shelf.folder / "recordings/radial_splat.T4.json.gz");
  EXPECT_EQ(recording.sweeps.size(), 8);
  EXPECT_EQ(recording.sweeps.at(0).trials.size(), recording.sweeps.at(0).subject.valid_configurations);
}

TEST(ReleasedStore, ComesThroughAMergeByteForByteCountsIncluded) {
  const TemporaryFolder folder;
  EXPECT_EQ(merge_stores({released_store()}, folder.path(), {}).results, 8);
  for (const char* file : {"nvidia-h200/profile.json", "nvidia-h200/winners/image_pass.json",
                           "nvidia-h100-80gb-hbm3/recordings/radial_splat.T4.json.gz"}) {
    EXPECT_EQ(read_file(folder.path() / file), read_file(released_store() / file)) << file;
  }
  EXPECT_TRUE(load_results(list_shelves(folder.path()).at(1), "image_pass").at(0).winner.value().counts);
}

TEST(ReleasedStore, HasAJournalThatOpensWhole) {
  const TemporaryFolder folder;
  std::filesystem::copy(released_store() / "nvidia-h200", folder.path(), std::filesystem::copy_options::recursive);
  const Path file = list_journals({folder.path()}).at(0);
  const Journal journal({folder.path()}, "image_pass", file.stem().extension().string().substr(1));
  std::istringstream lines(read_file(file));
  std::string line;
  std::getline(lines, line);
  while (std::getline(lines, line)) {
    const Json entry = Json::parse(line);
    EXPECT_EQ(Json(journal.find(entry.at("key").get<std::string>())), entry.at("trial"));
  }
  int glances = 0;
  journal.for_each([&](const Glance& /*glance*/, Journal::Offset /*offset*/) { ++glances; });
  EXPECT_EQ(glances, 24);
}

}  // namespace
}  // namespace rooftune
