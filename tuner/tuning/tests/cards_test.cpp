// Choosing cards, and tuning on several.

#include "tuner/support/tests/testing.h"
#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Models = std::vector<std::vector<Slot>>;

Card card_of(const std::string& name, const std::string& uuid) { return {.device = {.name = name}, .uuid = uuid}; }

std::vector<Card> mixed_cards() { return {card_of("H100", "a"), card_of("A100", "b"), card_of("H100", "c")}; }

TEST(ChoosingCards, TakesTheFirstByDefaultAndGroupsSeveralByModel) {
  EXPECT_EQ(choose_cards({mixed_cards()}, {}), (Models{{{0, 0}}}));
  EXPECT_EQ(choose_cards({mixed_cards()}, {"a1"}), (Models{{{0, 1}}}));
  EXPECT_EQ(choose_cards({mixed_cards()}, {"all"}), (Models{{{0, 0}, {0, 2}}, {{0, 1}}}));
  EXPECT_EQ(choose_cards({mixed_cards()}, {"2, 0"}), (Models{{{0, 2}, {0, 0}}}));
}

TEST(ChoosingCards, NamesTheWordThatFitsNoCardOrSeveralModels) {
  for (const std::string word : {"3", "100", "v100"}) {
    EXPECT_EQ(input_error_of([&] { choose_cards({mixed_cards()}, {"0," + word}); }),
              "--device: \"" + word + "\" does not name one GPU (there are: 0 (H100), 1 (A100), 2 (H100))");
  }
}

TEST(ChoosingCards, SpreadsCardsThatSeveralRanksSeeOverThoseThatDoNotSearch) {
  const std::vector shared{card_of("H100", "a"), card_of("H100", "b")};
  EXPECT_EQ(choose_cards({shared, shared, shared, {}, {card_of("H100", "c")}}, {}), (Models{{{1, 0}, {2, 1}, {4, 0}}}));
  EXPECT_EQ(choose_cards({shared, {}}, {}), (Models{{{0, 0}, {0, 1}}}));
}

class SeveralCards : public PretendedGpu {
 protected:
  void TearDown() override { unsetenv("PRETENDED_CARDS"); }

  static void pretend(const std::string& cards) { setenv("PRETENDED_CARDS", cards.c_str(), 1); }

  std::vector<Entry> tune_all(const Example& example) {
    options.cards.devices = "all";
    write_example(folder.path(), example);
    return rooftune::tune(options);
  }

  /// How many lines of the cards' log start so.
  [[nodiscard]] int logged(std::string_view start) const {
    std::ifstream log(path("cards"));
    int lines = 0;
    for (std::string line; std::getline(log, line);) lines += line.starts_with(start) ? 1 : 0;
    return lines;
  }

  /// Sixty times within 6% of each other, in no order. The fastest is 1000.
  static Example close_field() {
    std::vector<int> microseconds(60);
    for (int index = 0; int& time : microseconds) time = 1000 + (((++index * 37) + 11) % 60);
    return pretended(microseconds);
  }
};

TEST_F(SeveralCards, ShareOneSearchAndHoldTheFinalOnTheFirst) {
  pretend(R"([{"uuid": "a", "milliseconds": 5}, {"uuid": "b", "milliseconds": 5}])");
  std::vector<int> microseconds(40);
  std::ranges::generate(microseconds, [next = 0]() mutable { return next += 100; });
  const std::vector<Entry> entries = tune_all(pretended(microseconds));
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].result.outcomes, (Outcomes{{"correct", 40}}));
  EXPECT_EQ(winner_of(entries[0].result), taking(100));
  EXPECT_GT(logged("b seed 1"), 0);
  const auto other_sizes = std::ranges::count_if(
      take_measurements(), [](const std::string& line) { return line.find("size 64") == std::string::npos; });
  EXPECT_EQ(logged("a seed 1") + logged("b seed 1"), 40 + other_sizes);
  EXPECT_GT(logged("a seed 2"), 0);
  EXPECT_EQ(logged("b"), logged("b seed 1"));
}

TEST_F(SeveralCards, ACardThatIsSlowerOrFasterDoesNotChangeTheWinnerOrItsTime) {
  for (const double slowness : {0.8, 0.96, 1.04, 1.3}) {
    std::filesystem::remove_all(options.store);
    pretend(formatted(R"([{{"milliseconds": 2}}, {{"uuid": "b", "slowness": {}}}])", slowness));
    const Result result = tune_all(close_field()).at(0).result;
    EXPECT_EQ(winner_of(result), taking(1000)) << slowness;
    EXPECT_DOUBLE_EQ(result.winner.value().timing.value().seconds, 1000e-6);
    // From the journal alone, as after a kill.
    std::filesystem::remove_all(list_shelves(options.store).at(0).folder / "winners");
    EXPECT_EQ(winner_of(tune_all(close_field()).at(0).result), taking(1000)) << slowness;
  }
  EXPECT_GT(logged("b"), 0);
}

TEST_F(SeveralCards, TimeIdenticalCodeOnce) {
  pretend(R"([{"uuid": "a", "milliseconds": 20}, {"uuid": "b"}])");
  const Example example = with(pretended({10, 50}), R"("knobs": {"unused": {"values": [0, 1, 2, 3]}})");
  EXPECT_EQ(tune_all(example).at(0).result.outcomes, (Outcomes{{"correct", 8}}));
  EXPECT_EQ(take_swept().size(), 2);
}

TEST_F(SeveralCards, EachModelGetsItsOwnWinnersFromTheSameBinaries) {
  pretend(R"([{"name": "Quick", "uuid": "a"}, {"name": "Slow", "uuid": "b", "slowness": 2}])");
  Example example = pretended({20, 10}, {"passes", "errs"});
  example.files["factor.cuh"] += formatted("// in no cache yet: {}\n", folder.path().string());
  const std::vector<Entry> entries = tune_all(example);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_THAT(entries[1].command_options, Contains("Slow"));
  const std::vector<Shelf> shelves = list_shelves(options.store);
  ASSERT_EQ(shelves.size(), 2);
  const Trial quick = load_results(shelves[0], "work").at(0).winner.value();
  const Trial slow = load_results(shelves[1], "work").at(0).winner.value();
  EXPECT_DOUBLE_EQ(quick.timing.value().seconds, 10e-6);
  EXPECT_DOUBLE_EQ(slow.timing.value().seconds, 20e-6);
  const auto journal_of = [](const Shelf& shelf) { return read_file(shelf.folder / "journal/work.even.jsonl"); };
  EXPECT_THAT(journal_of(shelves[0]), HasSubstr("compile_seconds"));
  EXPECT_THAT(journal_of(shelves[1]), ::testing::Not(HasSubstr("compile_seconds")));

  options.recording = path("both.json");
  EXPECT_THAT(input_error_of([&] { tune_all(pretended({20, 10})); }), HasSubstr("--t4: a recording holds one model"));
}

TEST_F(SeveralCards, AFurtherCardWithoutRoomIsLeftOut) {
  pretend(R"([{"uuid": "a", "milliseconds": 2}, {"uuid": "b", "largest_size": 1}])");
  EXPECT_EQ(tune_all(close_field()).at(0).result.outcomes, (Outcomes{{"correct", 60}}));
  EXPECT_EQ(logged("b"), 0);
}

using OneCard = SeveralCards;

TEST_F(OneCard, AProblemThatDoesNotFitIsNamedAndTheOthersGoOn) {
  pretend(R"([{"largest_size": 1000}])");
  const Example example =
      with(pretended({20, 10}), R"("problems": [{"name": "huge", "n": 5000}, {"name": "small", "n": 64}])");
  for (int run = 0; run < 2; ++run) {
    const std::vector<Entry> entries = tune_all(example);
    EXPECT_FALSE(entries.at(0).result.winner);
    EXPECT_THAT(entries.at(0).result.warnings, ElementsAre(HasSubstr("does not fit on this GPU")));
    EXPECT_EQ(winner_of(entries.at(1).result), taking(10));
    EXPECT_EQ(load_results(list_shelves(options.store).at(0), "work").size(), 1);
  }
}

TEST_F(OneCard, UnderMpsIsRefusedUnlessAllowed) {
  pretend(R"([{"is_under_mps": true}])");
  EXPECT_THAT([&] { tune(pretended({10})); }, ::testing::ThrowsMessage<EnvironmentError>(HasSubstr("--allow-mps")));
  EXPECT_THAT(take_measurements(), IsEmpty());
  options.cards.allows_mps = true;
  EXPECT_EQ(winner_of(tune(pretended({10}))), taking(10));
}

TEST_F(OneCard, AnotherProgramsLoadMarksTheResultUntilAQuietFinal) {
  pretend(R"([{"is_shared": true}])");
  const Result loaded = tune(pretended({20, 10}));
  EXPECT_TRUE(loaded.winner.value().card_was_shared);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("2 of 2 configurations were timed while another program")));
  pretend("[{}]");
  EXPECT_FALSE(tune(pretended({20, 10})).winner.value().card_was_shared);
}

TEST_F(OneCard, AFinalUnderLoadDoesNotReplaceACurrentQuietResult) {
  tune(pretended({20, 10}));
  pretend(R"([{"is_shared": true, "slowness": 3}])");
  tune(pretended({20, 10, 2}));
  const Trial stored = load_results(list_shelves(options.store).at(0), "work").at(0).winner.value();
  EXPECT_EQ(stored.configuration, taking(10));
  EXPECT_FALSE(stored.card_was_shared);
}

}  // namespace
}  // namespace rooftune::testing
