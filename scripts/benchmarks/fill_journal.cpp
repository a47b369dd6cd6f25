// For resume_time.py: adds made-up trials to a kernel's journal, through the code that a tune writes them with.
#include <iostream>
#include <random>

#include "tuner/support/hash.h"
#include "tuner/tuning/history.h"
#include "tuner/tuning/workload.h"

namespace rooftune {
namespace {

/// Like a built-in's: three data sets, times that were floats, a few failures and a few twins.
Trial made_up(const Job& job, const Assignment& configuration, std::mt19937_64& random) {
  Trial trial{.configuration = configuration,
              .idle_knobs = job.idle_knobs(configuration),
              .resources = {.registers = 40, .shared_bytes = 16400},
              .compile_seconds = std::uniform_real_distribution(0.1, 0.3)(random),
              .fingerprint = fingerprint(job.build_for(configuration))};
  trial.code_digest = digest({random() % 10 == 0 ? std::to_string(random() % 1000) : trial.fingerprint});
  if (random() % 20 == 0) {
    trial.outcome = Outcome::wrong_answer;
    trial.detail = "output[17] is 1, not 2";
    trial.output_signature = digest({trial.fingerprint});
    return trial;
  }
  const double seconds = std::uniform_real_distribution(1e-4F, 1e-3F)(random);
  trial.timing = {seconds, seconds * 0.99, seconds * 1.01};
  trial.data_seconds = {{"constant", seconds * 0.9}, {"random", seconds * 0.95}, {"scene", seconds}};
  return trial;
}

void fill(const std::string& spec, const Path& store, std::uint64_t trials) {
  const Shelf shelf = list_shelves(store).at(0);
  Catalog catalog;
  const Job job(select_all(catalog.load_all({spec}), {}).front(), shelf.profile.device);
  Compilers compilers({});
  Journal journal(shelf, job.spec().name, job.task().problem.name);
  History history(job, {.workload = workload_digest(job), .compiler = compilers.info(job.spec().compiler).library},
                  journal, false);
  history.recall();
  std::mt19937_64 random(trials);
  std::uint64_t count = history.take_recalled().size();
  for (std::optional<Point> point = job.space().first(); point && count < trials; point = job.space().next(*point)) {
    if (history.has_recalled(*point)) continue;
    history.settle(made_up(job, job.space().configuration(*point), random), true);
    ++count;
  }
}

}  // namespace
}  // namespace rooftune

int main(int count, char** words) try {
  if (count != 4) throw rooftune::InputError("usage: fill_journal SPEC STORE TRIALS");
  rooftune::fill(words[1], words[2], std::stoull(words[3]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
