// What holds for any records, tried on random ones.
#include <gmock/gmock.h>

#include "tuner/store/journal.h"
#include "tuner/store/merge.h"
#include "tuner/store/recording.h"
#include "tuner/store/records_json.h"
#include "tuner/store/tests/random_records.h"
#include "tuner/support/tests/example.h"

namespace rooftune::testing {
namespace {

class AnyRecords : public ::testing::TestWithParam<int> {
 public:
  Path random_store(const std::string& name) {
    const Path store = folder.path() / name;
    for (int shelves = 2; shelves > 0; --shelves) {
      const Shelf shelf = save_profile(store, random.profile());
      for (int results = 3; results > 0; --results) save_result(shelf, random.result());
      Journal journal(shelf, "scale", "large");
      for (int trials = 6; trials > 0; --trials) journal.append(std::to_string(random.below(8)), random.trial());
      const Sweep sweep{.subject = {.kernel = "scale", .spec = "scale", .problem = "large"},
                        .trials = {random.trial()}};
      write_recording(shelf.folder / "recordings/scale.json", {.profile = shelf.profile, .sweeps = {sweep}});
    }
    return store;
  }

  /// Into a new store, unless one is named.
  Path merged(const std::vector<Path>& sources, Path store = {}) {
    if (store.empty()) store = folder.path() / formatted("merged{}", ++merges);
    const auto is_current = [](const Profile&, const Result& result) { return result.subject.spec_digest == "new"; };
    merge_stores(sources, store, {.is_current = is_current});
    return store;
  }

  TemporaryFolder folder;
  RandomRecords random{static_cast<std::uint64_t>(GetParam())};
  int merges = 0;
};

std::map<Path, std::string> contents_of(const Path& store) {
  std::map<Path, std::string> contents;
  for (auto& [path, content] : files_under(store)) contents[path.lexically_relative(store)] = std::move(content);
  return contents;
}

TEST_P(AnyRecords, ResultsComeBackAsTheyWereSaved) {
  const Shelf shelf = save_profile(folder.path(), example_profile());
  std::map<std::string, std::map<std::pair<std::string, CacheMode>, std::string>> latest;
  for (int count = 0; count < 8; ++count) {
    const Result result = random.result();
    save_result(shelf, result);
    latest[result.subject.kernel][{result.subject.problem, result.subject.cache}] = Json(result).dump();
  }
  for (const auto& [kernel, expected] : latest) {
    const std::vector<Result> loaded = load_results(shelf, kernel);
    ASSERT_EQ(loaded.size(), expected.size());
    for (auto result = loaded.begin(); const auto& [problem, text] : expected) EXPECT_EQ(Json(*result++).dump(), text);
  }
}

TEST_P(AnyRecords, AJournalGivesEachKeysLatestTrialWholeAndAtAGlance) {
  const Shelf shelf = save_profile(folder.path(), example_profile());
  std::map<std::string, Trial> latest;
  Journal journal(shelf, "scale", "large");
  for (int count = 0; count < 100; ++count) {
    const std::string key = "k" + random.text();
    Trial& trial = latest[key] = random.trial();
    if (trial.timing) trial.timing->seconds /= 3;
    journal.append(key, trial);
  }
  const Journal resumed(shelf, "scale", "large");
  resumed.for_each([&](const Glance& glance, Journal::Offset offset) {
    const Trial trial = latest.extract(std::string(glance.key)).mapped();
    EXPECT_EQ(Json(resumed.find(glance.key)).dump(), Json(trial).dump());
    EXPECT_EQ(Json(resumed.trial_at(offset)), Json(trial));
    EXPECT_THAT(glance,
                ::testing::FieldsAre(::testing::_, "", ::testing::SizeIs(trial.configuration.size()),
                                     ::testing::ElementsAreArray(trial.idle_knobs), trial.outcome,
                                     trial.timing ? std::optional(trial.timing->seconds) : std::nullopt, trial.card,
                                     trial.card_was_shared, trial.changes_layout, trial.fingerprint, trial.code_digest,
                                     trial.output_signature, ::testing::ElementsAreArray(trial.warnings)));
    for (const auto& [knob, value] : glance.configuration) EXPECT_EQ(value, trial.configuration.at(std::string(knob)));
  });
  EXPECT_TRUE(latest.empty());
}

TEST_P(AnyRecords, MergingIsCommutativeAssociativeAndIdempotentAndLeavesTheSourcesAlone) {
  const Path a = random_store("a");
  const Path b = random_store("b");
  const Path c = random_store("c");
  const auto before = contents_of(a);
  const Path all = merged({a, b, c});
  const auto expected = contents_of(all);
  EXPECT_EQ(contents_of(merged({c, a, b})), expected);
  EXPECT_EQ(contents_of(merged({merged({a, b}), c})), expected);
  EXPECT_EQ(contents_of(merged({a, merged({c, b})})), expected);
  EXPECT_EQ(contents_of(merged({all, all})), expected);
  EXPECT_EQ(contents_of(merged({b, a}, all)), expected);
  EXPECT_EQ(contents_of(a), before);
}

INSTANTIATE_TEST_SUITE_P(Seed, AnyRecords, ::testing::Range(0, 6));

}  // namespace
}  // namespace rooftune::testing
