// Real processes on a store that is shared, full, read-only or from a newer rooftune.
#include <unistd.h>

#include "tuner/cli/tests/project.h"
#include "tuner/store/journal.h"
#include "tuner/store/recording.h"
#include "tuner/store/tests/examples.h"
#include "tuner/support/tests/testing.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

/// Its store has the result of the first of four recorded problems, and `other` that of the second.
class TroubledStore : public Project {
 public:
  static constexpr int trials = 40;

  TroubledStore() {
    Recording recording{.profile = example_profile()};
    for (const char* problem : {"a", "b", "c", "d"}) {
      Sweep& sweep = recording.sweeps.emplace_back(Sweep{.subject = example_subject()});
      sweep.subject.problem = problem;
      sweep.subject.valid_configurations = trials;
      for (int tile = 32; tile < 32 + trials; ++tile) {
        sweep.trials.emplace_back(correct_trial(tile, 1e-2 / tile)).code_digest = std::to_string(tile);
      }
    }
    write_recording(path("sweeps.json"), recording);
    rooftune("tune --replay sweeps.json --problem a");
    rooftune("tune --replay sweeps.json --problem b --store other");
  }

  [[nodiscard]] Shelf shelf() const { return list_shelves(path("configs")).at(0); }
  [[nodiscard]] Path winners() const { return shelf().folder / "winners/scale.json"; }

  /// Every command that writes must end with this message, before it has done any work.
  void expect_refusals(const std::string& prefix, const std::string& message) const {
    write(pretended({10}));
    const auto before = stored_files();
    for (const char* command : {"tune kernel.json", "tune --replay sweeps.json", "calibrate", "merge other"}) {
      const Ending ending = shell(formatted("{} rooftune {}", prefix, command));
      EXPECT_EQ(ending.exit_code, 2) << command;
      EXPECT_THAT(ending.log, AllOf(HasSubstr(message), Not(HasSubstr("tuning")), Not(HasSubstr("measuring"))));
      EXPECT_EQ(stored_files(), before) << command;
    }
  }
};

TEST_F(TroubledStore, WritersThatRaceFromNothingLoseNoResultAndNoTrial) {
  std::filesystem::remove_all(path("configs"));
  const Ending ending = shell(
      "for problem in a b c d d d; do { rooftune tune --replay sweeps.json --problem $problem || touch failed; } & "
      "done; "
      "wait; test ! -e failed");
  EXPECT_EQ(ending.exit_code, 0) << ending.log;
  ASSERT_THAT(list_shelves(path("configs")), SizeIs(1));
  const std::vector<Result> results = load_results(shelf(), "scale");
  ASSERT_THAT(results, SizeIs(4));
  for (const Result& result : results) {
    EXPECT_EQ(result.winner.value().configuration.at("tile"), Scalar(32 + trials - 1));
    EXPECT_EQ(Journal(shelf(), "scale", result.subject.problem).size(), trials);
  }
  // The shelf's three folders, the profile, the winners, four journals and their rule for git.
  EXPECT_THAT(stored_files(), SizeIs(10));
}

TEST_F(TroubledStore, AFileSizeLimitDamagesNoWinnerAndTheSameCommandGoesOnLater) {
  const std::string before = read_file(winners());
  const auto limited = [&](const char* command) {
    const Ending ending = shell(formatted("prlimit --fsize={} rooftune {} 2>&1 | cat", before.size(), command));
    EXPECT_EQ(read_file(winners()), before);
    return ending.output;
  };
  EXPECT_THAT(limited("tune --replay sweeps.json --problem c"),
              HasSubstr("scale.c.jsonl: cannot be written: File too large (make room"));
  EXPECT_THAT(limited("tune --replay sweeps.json --problem c --max-trials 1"),
              HasSubstr("scale.json: cannot be written"));
  const auto files = stored_files();
  EXPECT_THAT(limited("merge other"), HasSubstr("File too large"));
  EXPECT_EQ(stored_files(), files);
  rooftune("tune --replay sweeps.json --problem c");
  EXPECT_EQ(Journal(shelf(), "scale", "c").size(), trials);
}

TEST_F(TroubledStore, AFullDiskChangesNoFile) {
  const std::string on_small_disk = "mkdir -p disk && unshare -Urm sh -c 'mount -t tmpfs -o size=256k none disk";
  if (shell(on_small_disk + "'").exit_code != 0) GTEST_SKIP() << "this user cannot mount a small disk";
  rooftune("tune --replay sweeps.json --problem c --max-trials 1");
  const Ending ending = shell(on_small_disk +
                              " && cp -r configs disk && { head -c 1M /dev/zero >disk/filler 2>/dev/null;"
                              " rooftune tune --replay sweeps.json --problem d --store disk/configs; echo $?;"
                              " rooftune tune --replay sweeps.json --problem c --max-trials 2 --store disk/configs;"
                              " echo $?; rooftune merge other --store disk/configs; echo $?;"
                              " diff -r -x scale.c.jsonl configs disk/configs; }'");
  EXPECT_EQ(ending.output, "2\n2\n2\n");
  EXPECT_THAT(ending.log, HasSubstr("scale.json: cannot be written: No space left on device (make room"));
}

TEST_F(TroubledStore, AReadOnlyStoreIsRefusedBeforeAnyWorkAndCanStillBeRead) {
  const std::string bound_by_modes = geteuid() == 0 ? "setpriv --bounding-set=-dac_override" : "";
  if (shell(bound_by_modes + " true").exit_code != 0) GTEST_SKIP() << "root cannot give up its rights here";
  pretend_gpu();
  ASSERT_EQ(shell("chmod -R a-w configs").exit_code, 0);
  expect_refusals(bound_by_modes, "configs: cannot be written: Permission denied");
  EXPECT_EQ(shell(bound_by_modes + " rooftune merge configs --store other").exit_code, 0);
  EXPECT_EQ(shell("chmod -R u+w configs").exit_code, 0);
}

TEST_F(TroubledStore, ANewerStoreIsRefusedUntouchedWhicheverFileShowsIt) {
  pretend_gpu();
  for (const char* name : {"profile.json", "winners/scale.json", "journal/scale.a.jsonl"}) {
    const std::string file = formatted("configs/example-gpu-replay/{}", name);
    const std::string released = read_file(path(file));
    ASSERT_EQ(shell(R"(sed -i -E 's/("version": ?)1/\12/' )" + file).exit_code, 0);
    expect_refusals("", file + ": it has version 2 and this rooftune reads version 1, so it needs a newer rooftune");
    EXPECT_EQ(shell("rooftune merge configs --store other").exit_code, 2);
    write_file(path(file), released);
  }
}

}  // namespace
}  // namespace rooftune::testing
