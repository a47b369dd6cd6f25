// `export` in a build and `check` in CI, on a pretended GPU.
#include "tuner/cli/tests/project.h"
#include "tuner/store/store.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* two_problems = R"("problems": [{"name": "even", "n": 64}, {"name": "wide", "n": 128}])";

class Shipping : public Project {
 public:
  Shipping() {
    pretend_gpu();
    write(example);
  }

  [[nodiscard]] Shelf shelf() const { return list_shelves(path("configs")).at(0); }

  template <class Edit>
  void edit_stored(const Edit& edit) const {
    Result result = load_results(shelf(), "work").at(0);
    edit(result);
    save_result(shelf(), result);
  }

  void store_time(double seconds) const {
    edit_stored([&](Result& result) { result.winner.value().timing = Timing{seconds, seconds, seconds}; });
  }

  void copy_to_another_model(const Path& store) const {
    Profile other = shelf().profile;
    other.device.name = "Other";
    save_result(save_profile(store, other), load_results(shelf(), "work").at(0));
  }

  [[nodiscard]] Json change(int exit_code) const {
    return rooftune("check --measure", exit_code).at("measured").at(0).at("change");
  }

  Example example = pretended({20, 10});
};

TEST_F(Shipping, ASpecThatWasNeverTunedExportsItsDefaultAndTheCommandThatTunesIt) {
  const Ending exported = shell("rooftune export kernel.json --store 'no store'");
  EXPECT_EQ(exported.exit_code, 0);
  EXPECT_THAT(exported.output, AllOf(HasSubstr("microseconds = 20;"), HasSubstr("NOT TUNED")));
  EXPECT_THAT(exported.log, HasSubstr("rooftune tune kernel.json --store 'no store'"));
}

TEST_F(Shipping, AProblemWithNoWinnerFailsCheckAndGetsTheDefault) {
  write(with(example, two_problems));
  rooftune("tune kernel.json --problem even");
  EXPECT_EQ(rooftune("check", 1).at("missing"), Json::array({"work/wide"}));
  EXPECT_THAT(shell("rooftune check").output, HasSubstr("rooftune tune kernel.json --problem wide"));
  const std::string header = rooftune("export").at("header");
  EXPECT_THAT(header, HasSubstr("struct wide {"));
  EXPECT_EQ(shell("cd installation && rooftune export --store ../configs").output, header);
}

TEST_F(Shipping, AnEditThatRulesOutAStoredDeviceDoesNotBreakTheBuild) {
  rooftune("tune kernel.json");
  write(with(example, R"("where": ["sm_count != 100"])"));
  EXPECT_EQ(rooftune("export --within 3%").at("stale").size(), 1);
}

TEST_F(Shipping, TheDepfileNamesWhatWasReadAndAnUnchangedHeaderKeepsItsTime) {
  rooftune("tune kernel.json");
  rooftune("export -o 'my $#.h'");
  const auto long_ago = std::filesystem::last_write_time(path("my $#.h")) - std::chrono::hours(1);
  std::filesystem::last_write_time(path("my $#.h"), long_ago);
  rooftune("export -o 'my $#.h' --depfile tuned.d");
  EXPECT_TRUE(std::filesystem::last_write_time(path("my $#.h")) == long_ago);
  EXPECT_THAT(read_file(path("tuned.d")),
              AllOf(HasSubstr("/my\\ $$\\#.h: "), HasSubstr("/kernel.json"), HasSubstr("/work.cuh"),
                    HasSubstr("/factor.cuh"), HasSubstr("/profile.json"), HasSubstr("/winners/work.json")));
}

TEST_F(Shipping, FewerVariantsComeFromTheWinnersFileAndLapseWithTheirCode) {
  example = with(pretended({100, 102, 101}), two_problems + std::string(R"json(,
    "where": ["microseconds != (100 if n == 128 else 101)"],
    "launches": [{"kernel": "work<{fate}>", "block": 64, "grid": 1, "args": ["output", "microseconds"]}])json"));
  write(example);
  rooftune("tune kernel.json");
  std::filesystem::remove_all(shelf().folder / "journal");
  const auto variants = [&] { return rooftune("export --within 3%").at("variants").at(0); };
  EXPECT_EQ(variants().at("variants"), 1);
  EXPECT_NEAR(variants().at("worst_ratio").get<double>(), 1.02, 1e-6);
  write(with(example, R"("description": "Only words")"));
  EXPECT_EQ(variants().at("variants"), 1);
  write(with(example, R"("launches": [{"kernel": "work<{fate}>", "block": 64, "grid": "2 if microseconds == 102 else 1",
                                       "args": ["output", "microseconds"]}])"));
  EXPECT_EQ(variants().at("variants"), 2);
}

TEST_F(Shipping, MeasuringFailsASlowdownPassesASpeedUpAndStoresNothing) {
  rooftune("tune kernel.json");
  const auto before = stored_files();
  EXPECT_EQ(change(0), "unchanged");
  EXPECT_EQ(stored_files(), before);
  store_time(12e-6);
  EXPECT_EQ(change(0), "faster");
  store_time(10e-6 / 1.1);
  EXPECT_THAT(shell("rooftune check --measure").output, HasSubstr("slower, 10.00 us for the stored 9.091 us (+10.0%)"));
  EXPECT_EQ(change(1), "slower");

  Profile faster_card = shelf().profile;
  faster_card.roofs.dram_copy_bytes_per_second *= 1.1;
  save_profile(path("configs"), faster_card);
  EXPECT_EQ(change(0), "inconclusive");
}

TEST_F(Shipping, AnEditPassesMeasuringUnlessItIsSlowerButFailsThePlainCheck) {
  rooftune("tune kernel.json");
  copy_to_another_model(path("configs"));
  write_file(path("factor.cuh"), "constexpr int factor = 3;");
  store_time(12e-6);
  EXPECT_EQ(rooftune("check", 1).at("stale").size(), 2);
  EXPECT_EQ(change(0), "faster");
  EXPECT_THAT(shell("rooftune check --measure").output,
              AllOf(HasSubstr("Renew it with: rooftune tune"), HasSubstr("2 stale winners, which should be renewed")));
  store_time(8e-6);
  EXPECT_EQ(change(1), "slower");
}

TEST_F(Shipping, AnEditThatBreaksOnlyTheDefaultIsAWarningAndFailsMeasuring) {
  write(with(pretended({20, 10}, {"errs_at_odd_sizes", "passes"}),
             R"json("where": ["(fate == 'passes') == (microseconds == 10)"])json"));
  rooftune("tune kernel.json");
  EXPECT_EQ(shell("sed -i 's/fate != does_not_compile/fate != errs_at_odd_sizes/' work.cuh").exit_code, 0);
  const Ending plain = shell("rooftune check");
  EXPECT_EQ(plain.exit_code, 0);
  EXPECT_THAT(plain.log, HasSubstr("the default no longer compiles"));
  EXPECT_EQ(change(1), "wrong");
}

TEST_F(Shipping, MeasuringVerifiesAStaleWinnerAtOtherSizes) {
  write(pretended({10}, {"passes", "errs_at_odd_sizes"}));
  rooftune("tune kernel.json");
  edit_stored([](Result& result) {
    result.winner.value().configuration["fate"] = "errs_at_odd_sizes";
    result.winner.value().serves_other_sizes = true;
  });
  write_file(path("factor.cuh"), "constexpr int factor = 3;");
  EXPECT_THAT(shell("rooftune check --measure").output,
              AllOf(HasSubstr("wrong: at another size it fails"), HasSubstr("--problem even,n=63")));
}

TEST_F(Shipping, MeasuringDoesNotExcuseAStaleWinnerThatItCannotRun) {
  rooftune("tune kernel.json");
  write(pretended({20}));
  EXPECT_EQ(change(1), "inconclusive");
}

TEST_F(Shipping, MeasuringTakesStaleWinnersTooAndFailsAWrongResult) {
  write(pretended({10}, {"passes", "errs_on_fresh_data"}));
  rooftune("tune kernel.json");
  write_file(path("factor.cuh"), "constexpr int factor = 3;");
  EXPECT_EQ(change(0), "unchanged");
  edit_stored([](Result& result) { result.winner.value().configuration["fate"] = "errs_on_fresh_data"; });
  EXPECT_EQ(change(1), "wrong");
}

TEST_F(Shipping, MeasuringFailsOnAGpuThatHasNoWinner) {
  rooftune("tune kernel.json");
  copy_to_another_model(path("other"));
  rooftune("check --store other");
  EXPECT_EQ(rooftune("check --measure --store other", 1).at("measured"), Json::array());
}

TEST_F(Shipping, AWinnerInTheDefaultsLayoutIsExportedAndGoesStaleByItself) {
  example =
      with(example, R"("buffers": {"output": {"shape": [2, "n"], "pitch": "n + 8 if microseconds == 10 else n"}})");
  write(example);
  rooftune("tune kernel.json");
  EXPECT_THAT(shell("rooftune export").output, HasSubstr("even_default_layout: 20.00 us"));
  EXPECT_EQ(rooftune("check --measure").at("measured").size(), 2);
  write(with(example, R"("launches": [{"kernel": "work<{fate}>", "block": 64, "grid": "microseconds // 10",
                                       "args": ["output", "microseconds"]}])"));
  EXPECT_THAT(shell("rooftune check").output, HasSubstr("of the winner in the default's layout have changed"));
  EXPECT_THAT(shell("rooftune export").output, Not(HasSubstr("struct even_default_layout")));
}

}  // namespace
}  // namespace rooftune::testing
