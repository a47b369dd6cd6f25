#include "tuner/tuning/stored.h"

#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;

class Staleness : public PretendedGpu {
 protected:
  Staleness() { tune(example); }

  [[nodiscard]] std::string stored_reason(const Path& store) const {
    Catalog catalog;
    Compilers compilers(options.workers);
    return load_stored({.store = store}, catalog, compilers).entries.at(0).stale_reason;
  }

  [[nodiscard]] std::string reason_after(const Example& edited) const {
    write_example(folder.path(), edited);
    return stored_reason(options.store);
  }

  [[nodiscard]] std::string reason_with_header(const std::string& text) const {
    Example edited = example;
    edited.files["factor.cuh"] = text;
    return reason_after(edited);
  }

  Example example = pretended({20, 10});
};

TEST_F(Staleness, EditsThatLeaveTheCodeAndLaunchAloneAreNotStale) {
  EXPECT_EQ(reason_after(example), "");
  EXPECT_EQ(reason_with_header("// The gain.\nconstexpr int factor = 1 + 1;\n"), "");
  EXPECT_EQ(reason_after(pretended({20, 10, 5})), "");
  EXPECT_EQ(reason_after(with(example, R"("description": "New", "knobs": {"unused": {"values": [0, 1]}})")), "");
}

TEST_F(Staleness, ACodeChangeInAnIncludedHeaderIsStaleUntilTheNextTune) {
  EXPECT_THAT(reason_with_header("constexpr int factor = 3;"), HasSubstr("so has its machine code"));
  rooftune::tune(options);
  EXPECT_EQ(stored_reason(options.store), "");
}

TEST_F(Staleness, TheReasonSaysWhatChanged) {
  EXPECT_THAT(reason_with_header("#error broken"), HasSubstr("no longer compiles"));
  EXPECT_THAT(reason_after(pretended({20})), HasSubstr("no longer in the space"));
  EXPECT_THAT(reason_after(with(example, R"("problems": [{"name": "even", "n": 128}])")),
              HasSubstr("fields have changed"));
  EXPECT_THAT(reason_after(with(example, R"("buffers": {"output": {"clear": true}})")), HasSubstr("launch"));
  std::filesystem::remove(path("kernel.json"));
  EXPECT_THAT(stored_reason(options.store), HasSubstr("kernel.json"));
}

TEST_F(Staleness, AProjectMayMoveWithItsStore) {
  const TemporaryFolder elsewhere;
  std::filesystem::copy(folder.path(), elsewhere.path(), std::filesystem::copy_options::recursive);
  std::filesystem::remove(path("kernel.json"));
  EXPECT_EQ(stored_reason(elsewhere.path() / "configs"), "");
}

}  // namespace
}  // namespace rooftune::testing
