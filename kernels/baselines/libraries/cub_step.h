// A device-wide CUB call as a step of a pipeline.
#pragma once

#include "kernels/baselines/support/contest.h"

namespace baselines {

/// `call(storage, bytes)` is CUB's: with no storage it only says how much it needs. That is allocated outside the time.
template <class Call>
void add_cub_step(Pipeline& pipeline, Call call) {
  std::size_t needed_bytes = 0;
  check(call(nullptr, needed_bytes), "sizing CUB's storage");
  void* storage = pipeline.arena.poisoned<char>(static_cast<long long>(needed_bytes));
  pipeline.steps.push_back([=] {
    std::size_t bytes = needed_bytes;
    check(call(storage, bytes), "calling CUB");
  });
}

}  // namespace baselines
