#include "tuner/gpu/devices.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "tuner/gpu/tests/mock_driver.h"
#include "tuner/store/store.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

TEST(Cards, HaveTheirOwnUuidsEvenAsInstancesOfOneGpu) {
  const std::vector<Card> cards = list_devices().cards;
  EXPECT_EQ(cards.at(0).uuid, "GPU-a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0");
  EXPECT_EQ(cards.at(1).uuid, "MIG-b1b1b1b1-b1b1-b1b1-b1b1-b1b1b1b1b1b1");
  EXPECT_EQ(cards.at(2).uuid, "MIG-b2b2b2b2-b2b2-b2b2-b2b2-b2b2b2b2b2b2");
}

TEST(Cards, ShareAShelfOnlyWithInstancesOfTheSameProfile) {
  const TemporaryFolder store;
  std::vector<std::string> shelves;
  for (const Card& card : list_devices().cards) {
    Profile profile = example_profile();
    profile.device = card.device;
    shelves.push_back(save_profile(store.path(), profile).folder.filename());
  }
  EXPECT_THAT(shelves,
              ::testing::ElementsAre("nvidia-h100-80gb-hbm3", "nvidia-h100-80gb-hbm3-mig-1g-10gb",
                                     "nvidia-h100-80gb-hbm3-mig-1g-10gb", "nvidia-h100-80gb-hbm3-mig-7g-80gb"));
}

TEST(Cards, AreUnderMpsIfTheDriverSaysSoOrElseIfItsDaemonHasAPipe) {
  const auto is_under_mps = [](std::optional<bool> driver_says) {
    mock_driver().is_under_mps = driver_says;
    return list_devices().cards.front().is_under_mps;
  };
  const TemporaryFolder pipes;
  setenv("CUDA_MPS_PIPE_DIRECTORY", pipes.path().c_str(), 1);
  EXPECT_TRUE(is_under_mps(true));
  EXPECT_FALSE(is_under_mps(std::nullopt));
  write_file(pipes.path() / "control", "");
  EXPECT_TRUE(is_under_mps(std::nullopt));
  EXPECT_FALSE(is_under_mps(false));
  unsetenv("CUDA_MPS_PIPE_DIRECTORY");
}

}  // namespace
}  // namespace rooftune::testing
