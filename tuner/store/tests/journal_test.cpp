#include "tuner/store/journal.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <fstream>

#include "tuner/store/tests/examples.h"
#include "tuner/support/limits.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Journaling : public ::testing::Test {
 public:
  [[nodiscard]] Journal open() const { return {shelf, "scale", "large"}; }

  [[nodiscard]] std::vector<std::string> keys() const {
    std::vector<std::string> found;
    open().for_each([&](const Glance& glance, Journal::Offset /*offset*/) { found.emplace_back(glance.key); });
    return found;
  }

  void add_text(const std::string& text) const { std::ofstream(file, std::ios::app) << text; }

  TemporaryFolder store;
  Shelf shelf = save_profile(store.path(), example_profile());
  Path file = shelf.folder / "journal/scale.large.jsonl";
};

TEST_F(Journaling, WritesNothingBeforeItsFirstTrial) {
  Journal journal = open();
  EXPECT_FALSE(journal.find("a"));
  EXPECT_FALSE(std::filesystem::exists(file.parent_path()));
  journal.append("a", correct_trial(32, 1));
  EXPECT_TRUE(journal.find("a"));
  EXPECT_EQ(read_file(file.parent_path() / ".gitignore"), "*\n");
}

TEST_F(Journaling, ResumesWithTheLatestTrialOfEachKey) {
  Trial latest = failed_trial(32, Outcome::compile_failed);
  latest.detail = "two\nlines \xff";
  open().append("a", correct_trial(32, 1));
  open().append("b", correct_trial(64, 1));
  open().append("a", latest);
  EXPECT_EQ(open().find("a").value().detail, "two\nlines \uFFFD");
  EXPECT_THAT(keys(), ElementsAre("b", "a"));
}

TEST_F(Journaling, ItsPartsTogetherAreTheWhole) {
  Journal journal = open();
  for (int index = 0; index < 900; ++index) journal.append(std::to_string(index % 700), correct_trial(index, 1));
  std::vector<std::string> expected;
  for (int index = 200; index < 900; ++index) expected.push_back(std::to_string(index % 700));
  for (const std::size_t parts : {1, 2, 7}) {
    std::vector<std::string> found;
    const auto note = [&](const Glance& glance, Journal::Offset /*offset*/) { found.emplace_back(glance.key); };
    for (std::size_t part = 0; part < parts; ++part) journal.for_each(note, part, parts);
    EXPECT_EQ(found, expected) << parts;
  }
}

TEST_F(Journaling, CutAtAnyByteItLosesOnlyTheLineThatWasCutAndGoesOn) {
  open().append("a", correct_trial(32, 1));
  const std::size_t first_end = std::filesystem::file_size(file) - 1;
  open().append("a", correct_trial(32, 2));
  const std::string whole = read_file(file);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    std::ofstream(file) << whole.substr(0, size);
    open().append("b", correct_trial(64, 3));
    const Journal resumed = open();
    const std::optional<Trial> kept = resumed.find("a");
    EXPECT_EQ(kept ? kept->timing.value().seconds : 0, int{size >= first_end} + int{size == whole.size() - 1}) << size;
    EXPECT_TRUE(resumed.find("b")) << size;
  }
}

TEST_F(Journaling, PassesOverDamagedLinesOfAnyLength) {
  open().append("a", correct_trial(32, 1));
  const std::string start = R"({"key":"a","trial":{"configuration":{},"outcome":)";
  for (const std::string& line : {std::string(), std::string(100, '\0'), std::string(100'000, '['),
                                  std::string(limits::journal_line_bytes + 9, 'x'), start + R"("correct"}})",
                                  start + R"("correct","timing":{"seconds":2}}})", start + R"("lucky"}})",
                                  start + "\"faulted\",\"detail\":\"\xff\"}}", start + R"("faulted"}} and more)"}) {
    add_text(line + "\n");
  }
  Journal journal = open();
  journal.append("b", correct_trial(64, 1));
  EXPECT_EQ(journal.find("a").value().timing.value().seconds, 1);
  EXPECT_THAT(keys(), ElementsAre("a", "b"));
}

TEST_F(Journaling, ReadsLongLinesAndThoseThatAnotherProgramLaidOut) {
  Trial wordy = failed_trial(32, Outcome::compile_failed);
  wordy.detail = std::string(200'000, 'x');
  open().append("a", wordy);
  add_text(R"({ "trial": {"outcome": "faulted", "configuration": {"tile": 8}}, "key": "b" })"
           "\r\n");
  EXPECT_THAT(keys(), ElementsAre("a", "b"));
  EXPECT_EQ(open().find("a").value().detail, wordy.detail);
  EXPECT_EQ(open().find("b").value().outcome, Outcome::faulted);
}

TEST_F(Journaling, LosesNoTrialToAnotherProcess) {
  constexpr int writers = 4;
  constexpr int trials = 100;
  std::vector<pid_t> children;
  for (int writer = 0; writer < writers; ++writer) {
    if (children.emplace_back(fork()) != 0) continue;
    Journal journal = open();
    bool finds_its_own = true;
    for (int tile = 0; tile < trials; ++tile) {
      const std::string key = formatted("{} {}", writer, tile);
      journal.append(key, correct_trial(tile, 1));
      finds_its_own = finds_its_own && journal.find(key);
    }
    std::_Exit(finds_its_own ? 0 : 1);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  EXPECT_EQ(keys().size(), writers * trials);
  EXPECT_EQ(std::ranges::count(read_file(file), '\n'), 1 + (writers * trials));
}

TEST_F(Journaling, RefusesAForeignFileAndAPipe) {
  write_file(file, "my notes\n");
  EXPECT_THAT(input_error_of([&] { return open(); }), HasSubstr("rooftune did not write"));
  std::filesystem::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);
  EXPECT_THAT(input_error_of([&] { return open(); }), HasSubstr("a pipe"));
}

}  // namespace
}  // namespace rooftune::testing
