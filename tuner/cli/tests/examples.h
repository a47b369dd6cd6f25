// The kernel that most tests tune, and the files that hold answers.
#pragma once

#include <cstring>

#include "tuner/cli/tests/project.h"

namespace rooftune::testing {

inline constexpr const char* spin_source = R"(#pragma once
__device__ inline unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}
__device__ inline void spin(unsigned long long microseconds) {
  for (const auto start = nanoseconds(); nanoseconds() - start < 1000 * microseconds;) {}
})";

inline constexpr const char* scale_source = R"(#include "factor.cuh"
#include "spin.cuh"
__device__ int runs[4096];

// Keeps more values alive than a block of 1024 threads has registers for.
__device__ inline float hoard(const float* input, int i, int n) {
  float values[96], sum = 0;
#pragma unroll
  for (int k = 0; k < 96; ++k) values[k] = input[(i + k) % n];
#pragma unroll 1
  for (int round = 0; round < n / 1024; ++round) {
#pragma unroll
    for (int k = 0; k < 96; ++k) values[k] *= values[(k + 1) % 96];
  }
#pragma unroll
  for (int k = 0; k < 96; ++k) sum += values[k];
  return sum;
}

template <class Config>
__global__ void scale(float* output, float* input, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float value = factor * input[i];
  if constexpr (Config::variant == "wrong") value += 1;
  if constexpr (Config::variant == "half") { if (i >= n / 2) return; }
  if constexpr (Config::variant == "once") { if (runs[i]++ > 0) return; }
  if constexpr (Config::variant == "hoarding") { if (hoard(input, i, n) == 1234.5f) return; }
  if (i == 0) {
    if constexpr (Config::variant == "slow") spin(500);
    if constexpr (Config::variant == "hanging") spin(15000000);
    if constexpr (Config::variant == "trapping") __trap();
    if constexpr (Config::variant == "memorized") value = FIRST_ANSWER;
    if constexpr (Config::variant == "past_end") output[n] = 0;
    if constexpr (Config::variant == "before_start") output[-1] = 0;
    if constexpr (Config::variant == "into_input") input[0] = 5;
  }
  output[i] = value;
}

__global__ void reference(float* output, const float* input, int n, float bias) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) output[i] = factor * input[i] + bias;
})";

/// Doubles 4000 numbers. Every variant but "plain" and "slow" has the flaw that its name says.
inline Example scale(const std::vector<std::string>& variants, const std::vector<int>& blocks = {128}) {
  const Example example{
      .spec = R"json({
    "name": "scale",
    "source": "scale.cuh",
    "defines": {"FIRST_ANSWER": "0"},
    "problems": [{"name": "small", "n": 4000}],
    "buffers": {
      "input":  {"type": "float", "shape": ["n"], "access": "read"},
      "output": {"type": "float", "shape": ["n"], "access": "write"}
    },
    "launches": [{"kernel": "scale<Config>", "block": ["block"], "grid": ["ceil_div(n, block)"],
                  "args": ["output", "input", "n"]}],
    "reference": {"launches": [{"kernel": "reference", "block": [256], "grid": [1],
                                "args": ["output", "input", "n", 0]}]}
  })json",
      .files = {
          {"scale.cuh", scale_source}, {"spin.cuh", spin_source}, {"factor.cuh", "constexpr float factor = 2;\n"}}};
  return with(example, formatted(R"("knobs": {{"variant": {{"values": {}}}, "block": {{"values": {}}}}})",
                                 Json(variants).dump(), Json(blocks).dump()));
}

/// A raw file of `count` numbers, each a function of its index.
template <class Number, class Function>
std::string raw_file(int count, Function number_at) {
  std::string bytes(count * sizeof(Number), '\0');
  for (int index = 0; index < count; ++index) {
    const auto number = static_cast<Number>(number_at(index));
    std::memcpy(&bytes[index * sizeof number], &number, sizeof number);
  }
  return bytes;
}

/// What `numpy.save` writes, for a type such as "<f4" and a shape such as "3, 4".
inline std::string npy_file(std::string_view type, std::string_view shape, const std::string& raw) {
  constexpr char header_bytes = 118;
  const std::string header = formatted("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}", type, shape);
  return std::string("\x93NUMPY\x01") + '\0' + header_bytes + '\0' + formatted("{:<117}\n", header) + raw;
}

}  // namespace rooftune::testing
