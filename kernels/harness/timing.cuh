// The kernels around a timed run.
#pragma once

#include "scalars.cuh"

namespace rooftune::harness {

__device__ inline unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

/// Holds the stream until the host has queued what follows. It gives up after a second, so it cannot deadlock.
extern "C" __global__ void gate(const volatile unsigned long long* opened, unsigned long long ticket) {
  const unsigned long long start = nanoseconds();
  while (*opened < ticket && nanoseconds() - start < 1'000'000'000) {
  }
}

extern "C" __global__ void ping() {}

/// Empties L2 by reading zeros: writing would leave dirty lines for the timed kernel to evict.
extern "C" __global__ void flush(uint4* zeros, long long vectors) {
  unsigned seen = 0;
  for_each_index(vectors, [&](long long index) {
    const uint4 words = __ldcg(zeros + index);
    seen |= words.x | words.y | words.z | words.w;
  });
  if (seen != 0) zeros->x = 0;
}

/// Counts cycles from one tick of the timer to another, since on some GPUs it ticks only once a microsecond.
extern "C" __global__ void measure_clock(double* hertz) {
  const unsigned long long before = nanoseconds();
  unsigned long long start = before;
  while (start == before) start = nanoseconds();
  const long long first_cycle = clock64();
  unsigned long long end = start;
  while (end - start < 20'000) end = nanoseconds();
  *hertz = 1e9 * (clock64() - first_cycle) / (end - start);
}

}  // namespace rooftune::harness
