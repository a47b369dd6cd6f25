// The two orders that need no model: of the first trials, and of those that are all to be tried.
#include <gtest/gtest.h>

#include "tuner/search/backlog.h"
#include "tuner/search/opening.h"

namespace rooftune {
namespace {

const std::vector<Knob> block_and_tile{{.name = "block", .values = {32, 48, 64}},
                                       {.name = "tile", .values = {1, 2, 4}}};

TEST(Opening, PrefersPowersOfTwoAndThenWhatIsUnlikeTheEarlierTrials) {
  Opening opening(block_and_tile);
  opening.note({0, 0});
  EXPECT_GT(opening.appeal({0, 1}), opening.appeal({1, 1}));
  EXPECT_GT(opening.appeal({2, 1}), opening.appeal({0, 1}));
}

TEST(Backlog, HoldsPointsBackOnlyForSlowCompilesAndGivesTheSlowestFirst) {
  Backlog backlog(block_and_tile);
  backlog.charge({0, 0}, 0.1);
  EXPECT_EQ(backlog.depth(), 0);
  backlog.charge({0, 1}, 2);
  backlog.charge({0, 2}, 9);
  EXPECT_GT(backlog.depth(), 0);
  for (const std::uint32_t tile : {1, 0, 2}) backlog.add({1, tile});
  for (const std::uint32_t tile : {2, 1, 0}) EXPECT_EQ(backlog.take(), (Point{1, tile}));
}

}  // namespace
}  // namespace rooftune
