// The kernel for pretending_worker.cpp, which logs each measurement to the file `measured` beside it.
#pragma once

#include "tuner/support/json.h"
#include "tuner/support/tests/example.h"

namespace rooftune::testing {

/// A configuration takes its `microseconds`, unless its `fate` is to fail.
inline Example pretended(const std::vector<int>& microseconds, const std::vector<std::string>& fates = {"passes"}) {
  const Example example{.spec = R"({
    "name": "work",
    "source": "work.cuh",
    "problems": [{"name": "even", "n": 64}],
    "buffers": {"output": {"type": "int", "shape": ["n"], "access": "write"}},
    "launches": [{"kernel": "work<{fate}>", "block": 64, "grid": 1, "args": ["output", "microseconds"]}],
    "reference": {"launches": [{"kernel": "work<passes>", "block": 64, "grid": 1, "args": ["output", 0]}]}
  })",
                        .files = {{"factor.cuh", "constexpr int factor = 2;\n"}, {"work.cuh", R"(#include "factor.cuh"
enum Fate { passes, errs, errs_on_fresh_data, errs_at_odd_sizes, faults, crashes, hangs, crashes_compiler,
            does_not_compile };
template <Fate fate>
__global__ void work(int* output, int) {
  static_assert(fate != does_not_compile);
  output[threadIdx.x] = 100 * factor + fate;
})"}}};
  return with(example, formatted(R"("knobs": {{"microseconds": {{"values": {}}}, "fate": {{"values": {}}}}})",
                                 Json(microseconds).dump(), Json(fates).dump()));
}

}  // namespace rooftune::testing
