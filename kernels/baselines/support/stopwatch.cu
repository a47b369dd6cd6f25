#include "kernels/baselines/support/stopwatch.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "kernels/baselines/support/grid.h"
#include "kernels/harness/phases.h"
#include "kernels/harness/timing.cuh"

namespace baselines {
namespace {

/// L2 is not strictly least-recently-used, so it takes a few times its size to empty it.
constexpr long long flush_multiple = 4;
constexpr int warm_up_flushes = 2000;
constexpr std::size_t fewest_samples = 3;
constexpr std::size_t most_samples = 31;
constexpr double sampling_budget_seconds = 0.02;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

Stopwatch::Stopwatch()
    : zero_vectors_(flush_multiple * device_attribute(cudaDevAttrL2CacheSize) / sizeof(uint4)),
      zeros_(arena_.zeroed<uint4>(zero_vectors_)),
      start_(make_event()),
      stop_(make_event()) {
  check(cudaHostAlloc(&opened_, sizeof *opened_, cudaHostAllocMapped), "allocating host memory");
  arena_.defer([flag = opened_] { cudaFreeHost(flag); });
  *opened_ = 0;
  for (int flush = 0; flush < warm_up_flushes; ++flush) flush_l2();
  synchronize();
}

cudaEvent_t Stopwatch::make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  arena_.defer([event] { cudaEventDestroy(event); });
  return event;
}

void Stopwatch::flush_l2() const {
  rooftune::harness::flush<<<spread_blocks(), block_threads>>>(zeros_, zero_vectors_);
}

/// If `work` throws, the gate gives up by itself.
double Stopwatch::sample(const Queue& work) {
  const unsigned long long ticket = *opened_ + 1;
  flush_l2();
  rooftune::harness::gate<<<1, 1>>>(opened_, ticket);
  check(cudaEventRecord(start_), "recording an event");
  work();
  check(cudaEventRecord(stop_), "recording an event");
  std::atomic_ref(*opened_).store(ticket);
  synchronize();
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_, stop_), "reading an event");
  return 1e-3 * milliseconds;
}

double Stopwatch::over_phases(const Queue& work) {
  using rooftune::harness::launch_phases;
  std::vector<double> means(launch_phases);
  for (int phase = 0; phase < launch_phases; ++phase) {
    for (double& mean : means) mean += sample(work) / launch_phases;
    rooftune::harness::ping<<<1, 1>>>();
  }
  return median(means);
}

double Stopwatch::seconds(const Queue& work) {
  work();
  synchronize();
  if (sample(work) < rooftune::harness::short_work_seconds) return over_phases(work);
  std::vector<double> samples;
  double spent_seconds = 0;
  while (samples.size() < fewest_samples ||
         (samples.size() < most_samples && spent_seconds < sampling_budget_seconds)) {
    spent_seconds += samples.emplace_back(sample(work));
  }
  return median(samples);
}

}  // namespace baselines
