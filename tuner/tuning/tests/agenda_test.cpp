#include "tuner/tuning/agenda.h"

#include "tuner/support/tests/testing.h"
#include "tuner/tuning/live_evaluator.h"
#include "tuner/tuning/tests/pretended_gpu.h"

namespace rooftune::testing {
namespace {

class WorkingAhead : public PretendedGpu {
 protected:
  /// Whether the second problem's default is with the compilers once the first has waited for its own.
  bool starts_on_second_problem(const SearchOptions& search) {
    write_example(folder.path(),
                  with(pretended({10, 20}), R"("problems": [{"name": "a", "n": 64}, {"name": "b", "n": 128}])"));
    Catalog catalog;
    std::vector<Job> jobs;
    jobs.reserve(2);
    for (const Selection& selection : select_all(catalog.load_all(options.kernels), {})) {
      jobs.emplace_back(selection, example_profile().device);
    }
    Compilers compilers(options.workers);
    const Shelf shelf = save_profile(options.store, example_profile());
    Agenda agenda = make_agenda(jobs, shelf, CacheMode::cold, compilers);
    open_orders(agenda, shelf, {.search = search}, compilers);
    compilers.take(agenda.front().orders.value().place(taking(10)).ticket.value());
    const Compilers::Ticket afterwards = compilers.submit({});
    return agenda.back().orders.value().place(taking(10)).ticket.value() < afterwards;
  }
};

TEST_F(WorkingAhead, GoesOnToTheNextProblemOfASweepButNotOfALimitedSearch) {
  EXPECT_TRUE(starts_on_second_problem({.strategy = StrategyKind::guided}));
  EXPECT_FALSE(starts_on_second_problem({.strategy = StrategyKind::guided, .max_trials = 1}));
}

using RunawayCompile = PretendedGpu;

TEST_F(RunawayCompile, LeavesAWarningThatItCouldHaveWon) {
  write_example(folder.path(), pretended({10}));
  Catalog catalog;
  const Job job(select_all(catalog.load_all(options.kernels), {}).front(), example_profile().device);
  EXPECT_THAT(trial_of(job, {.was_given_up = true}, taking(10), "").warnings,
              ::testing::ElementsAre(::testing::HasSubstr("could be the fastest")));
}

}  // namespace
}  // namespace rooftune::testing
