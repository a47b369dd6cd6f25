#include "tuner/tuning/build_queue.h"

#include <gmock/gmock.h>

namespace rooftune {
namespace {

using ::testing::ElementsAre;

BuiltBatch costing(double seconds, std::size_t builds, std::size_t compiled_alone = 0) {
  return {.members = std::vector(builds, Built{.executable = Executable{}, .compile_seconds = seconds}),
          .compiled_alone = compiled_alone};
}

CompileCosts after(const BuiltBatch& batch) {
  CompileCosts costs;
  costs.note(batch);
  return costs;
}

TEST(CompileCosts, CheapBuildsShareAProgramAndHeavyOrEntangledOnesDoNot) {
  EXPECT_EQ(CompileCosts().batch_size(), 1);
  EXPECT_EQ(after(costing(0.05, 1)).batch_size(), 2);
  EXPECT_EQ(after(costing(0.05, 4)).batch_size(), 8);
  EXPECT_EQ(after(costing(0.5, 4)).batch_size(), 4);
  EXPECT_EQ(after(costing(1.3, 4)).batch_size(), 1);
  EXPECT_EQ(after(costing(0.05, 4, 4)).batch_size(), 1);
}

TEST(CompileCosts, TheDeadlineFollowsTheSlowestOnceThereAreEnoughToGoBy) {
  EXPECT_EQ(after(costing(5, 2)).deadline_seconds(), 300);
  EXPECT_EQ(after(costing(5, 16)).deadline_seconds(), 50);
  EXPECT_EQ(after(costing(0.05, 16)).deadline_seconds(), 30);
  EXPECT_EQ(after(costing(0, 16)).deadline_seconds(), 300) << "the cache had them";
}

class Queueing : public ::testing::Test {
 protected:
  void add(const std::string& kernel, Urgency urgency, Build build = {}) {
    build.plan.launches = {{.kernel = kernel}};
    queue_.add(next_ticket_, std::move(build), {.urgency = urgency});
    queue_.find(next_ticket_++)->siblings->costs.note(costing(0.01, 1));
  }

  /// The builds of each call are still compiling at the next.
  std::vector<std::uint64_t> take(std::size_t workers = 1) {
    std::vector<std::uint64_t> tickets;
    if (queue_.next(compiling_) == nullptr) return tickets;
    for (const QueuedBuild& build : queue_.take(compiling_, workers)) {
      tickets.push_back(build.ticket);
      compiling_.insert(build.program);
    }
    return tickets;
  }

 private:
  BuildQueue queue_;
  std::set<std::string> compiling_;
  std::uint64_t next_ticket_ = 0;
};

TEST_F(Queueing, WhatIsWantedNowGoesFirstAndAlone) {
  add("a", Urgency::later);
  add("b", Urgency::soon);
  add("c", Urgency::now);
  EXPECT_THAT(take(), ElementsAre(2));
  EXPECT_THAT(take(), ElementsAre(1, 0));
}

TEST_F(Queueing, LightBuildsThatDifferOnlyInMacrosShareAProgram) {
  add("a<tile>", Urgency::soon, {.plan = {.macros = {{"tile", "8"}}}});
  add("a<tile>", Urgency::soon, {.plan = {.macros = {{"tile", "16"}}}});
  EXPECT_THAT(take(), ElementsAre(0, 1));
}

TEST_F(Queueing, ABatchKeepsToItsMacrosIfItCanAndHasNoOtherFlagsOrProbes) {
  add("a", Urgency::soon);
  add("b", Urgency::soon, {.plan = {.macros = {{"tile", "8"}}}});
  add("c", Urgency::soon, {.flags = {"-G"}});
  add("d", Urgency::soon, {.with_probes = true});
  add("e", Urgency::soon, {.with_probes = true});
  add("f", Urgency::soon);
  EXPECT_THAT(take(), ElementsAre(0, 5));
  for (const int ticket : {1, 2, 3, 4}) EXPECT_THAT(take(), ElementsAre(ticket));
}

TEST_F(Queueing, ABatchLeavesWorkForTheOtherWorkers) {
  for (const char* kernel : {"a", "b", "c", "d"}) add(kernel, Urgency::soon);
  EXPECT_THAT(take(2), ElementsAre(0, 1));
}

TEST_F(Queueing, NoProgramIsCompiledTwiceAtOnce) {
  add("a", Urgency::soon);
  add("a", Urgency::soon);
  EXPECT_THAT(take(), ElementsAre(0));
  EXPECT_THAT(take(), ElementsAre());
}

}  // namespace
}  // namespace rooftune
