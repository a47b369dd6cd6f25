// The timing loop of dispatch_time.py, which includes it after an exported header.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <initializer_list>
#include <random>
#include <vector>

namespace dispatch_time {

/// Calls `dispatch` with each of the problems in turn, over and over.
template <class Gpu, class Problem>
double nanoseconds_a_call(const Gpu& gpu, const std::vector<Problem>& problems) {
  const std::size_t calls = std::max<std::size_t>(1024, problems.size());
  // Through these the compiler can neither know the arguments nor drop any part of the result.
  const Gpu* volatile unknown_gpu = &gpu;
  const Problem* volatile unknown_problems = problems.data();
  [[maybe_unused]] const char* volatile label = nullptr;
  [[maybe_unused]] volatile rooftune::Fit fit{};
  [[maybe_unused]] volatile double distance = 0;
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t call = 0, index = 0; call < calls; ++call, index = index + 1 == problems.size() ? 0 : index + 1) {
    const auto match = dispatch(*unknown_gpu, unknown_problems[index], [&](auto tuning) { label = tuning.label; });
    fit = match.fit;
    distance = match.distance;
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls;
}

/// A case counts with its best round. Each round goes through all the cases, so that another program's burst of work
/// does not spoil every round of one.
template <class Gpu, class Problem>
double slowest(const Gpu& gpu, const std::vector<std::vector<Problem>>& cases) {
  constexpr int rounds = 7;
  std::vector<double> least(cases.size(), 1e9);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
      least[index] = std::min(least[index], nanoseconds_a_call(gpu, cases[index]));
    }
  }
  return *std::max_element(least.begin(), least.end());
}

/// Each size is multiplied by a third to three, and half of them are then made multiples of 64.
template <class Problem>
Problem resized(Problem problem, std::initializer_list<long long Problem::*> sizes, std::mt19937& random) {
  for (const auto size : sizes) {
    if (problem.*size < 64) continue;
    problem.*size = problem.*size * std::uniform_int_distribution(100, 900)(random) / 300;
    if (random() % 2 == 0) problem.*size = (problem.*size + 63) / 64 * 64;
  }
  return problem;
}

/// Prints the name, then the time for the slowest tuned problem, for a shuffle of untuned sizes, and for the slowest of
/// a sample of those. Sizes that the spec rules out are refused at once, so they are left out.
template <class Problem, class Gpu>
void time_kernel(const char* name, const Gpu& gpu, std::initializer_list<long long Problem::*> sizes) {
  constexpr std::size_t untuned_count = 16384;
  constexpr std::size_t sampled_count = 256;
  std::vector<std::vector<Problem>> tuned;
  for_each_tuning(gpu.facts, Problem{}, [&](auto tuning, bool /*can_run*/) { tuned.push_back({tuning.problem}); });
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  std::vector<Problem> untuned;
  std::vector<std::vector<Problem>> sampled;
  while (untuned.size() < untuned_count) {
    const Problem problem = resized(tuned[random() % tuned.size()].front(), sizes, random);
    bool is_served = false;
    for_each_tuning(gpu.facts, problem, [&](auto /*tuning*/, bool can_run) { is_served = is_served || can_run; });
    if (!is_served) continue;
    untuned.push_back(problem);
    if (sampled.size() < sampled_count) sampled.push_back({problem});
  }
  std::printf("%s %.1f %.1f %.1f\n", name, slowest(gpu, tuned), slowest(gpu, std::vector(1, untuned)),
              slowest(gpu, sampled));
}

}  // namespace dispatch_time
