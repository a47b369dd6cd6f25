// Fills, element types, data sets and pipelines, against answers that the tests compute.
#include <array>
#include <bit>
#include <numbers>

#include "tuner/cli/tests/examples.h"

namespace rooftune::testing {
namespace {

using GpuData = GpuProject;
using DataExamples = Project;

/// Seeded fills are judged by their mean and deviation, and whether they stay in range.
Example fills() {
  // A uniform range of width w deviates by w / sqrt(12), and n equally likely integers by sqrt((n * n - 1) / 12).
  const std::array moments{
      0.0,   std::numbers::inv_sqrt3, 11.0, std::numbers::inv_sqrt3, 0.0, 1.0, 5.0, 2.0, 0.5, 0.2887, 4.0, 0.8165, 0.5,
      0.2887};
  const auto exact = [](int i) {
    const int row = i / 8;
    return 2.5 + (100 * row) + (10 * (i % 8)) + 1 + (i * i) + (3 * i * i);
  };
  return {.spec = R"json({
    "name": "fills", "source": "kernel.cuh",
    "problems": [{"n": 65536}],
    "buffers": {
      "plain": {"type": "float", "shape": ["n"], "access": "read"},
      "ranged": {"type": "float", "shape": ["n"], "access": "read", "fill": {"uniform": [10, 12]}},
      "bell": {"type": "float", "shape": ["n"], "access": "read", "fill": "normal"},
      "wide": {"type": "float", "shape": ["n"], "access": "read", "fill": {"normal": [5, 2]}},
      "drawn": {"type": "float", "shape": ["n"], "access": "read", "fill": {"expression": "random"}},
      "dice": {"type": "int", "shape": ["n"], "access": "read", "fill": {"uniform": [3, 6]}},
      "fixed": {"type": "float", "shape": [32], "access": "read", "fill": 2.5},
      "indexed": {"type": "float2", "shape": [4, 8], "access": "read",
                  "fill": {"expression": "100 * i0 + 10 * i1 + lane"}},
      "squares": {"type": "int", "shape": [32], "access": "read", "fill": {"file": "squares.npy"}},
      "tripled": {"type": "int", "shape": [32], "access": "read", "fill": {"source": "data.cuh", "launch":
                  {"kernel": "triple", "block": [32], "grid": [1], "args": ["tripled", "squares"]}}},
      "seeded": {"type": "float", "shape": ["n"], "access": "read", "fill": {"source": "data.cuh", "launch":
                 {"kernel": "rotate", "block": [256], "grid": ["n // 256"], "args": ["seeded", "n", "seed"]}}},
      "moments": {"type": "float2", "shape": [7], "access": "write", "clear": true,
                  "tolerance": {"relative": 0, "absolute": 0.05}},
      "exact": {"type": "float", "shape": [32], "access": "write", "tolerance": 0}
    },
    "launches": [
      {"kernel": "add_moments", "block": [256], "grid": ["n // 256"],
       "args": ["moments", "plain", "ranged", "bell", "wide", "drawn", "dice", "seeded", "n"]},
      {"kernel": "finish", "block": [32], "grid": [1],
       "args": ["exact", "moments", "fixed", "indexed", "squares", "tripled"]}],
    "reference": {"files": {"moments": "moments.bin", "exact": "exact.bin"}}
  })json",
          .files = {{"data.cuh", R"(
__global__ void triple(int* tripled, const int* squares) { tripled[threadIdx.x] = 3 * squares[threadIdx.x]; }
__global__ void rotate(float* seeded, int n, unsigned long long seed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  seeded[i] = float((i + seed) % n) / n;
})"},
                    {"kernel.cuh", R"(using Floats = const float*;
__global__ void add_moments(float2* moments, Floats plain, Floats ranged, Floats bell, Floats wide, Floats drawn,
                            const int* dice, Floats seeded, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (plain[i] < -1 || plain[i] >= 1 || ranged[i] < 10 || ranged[i] >= 12 || dice[i] < 3 || dice[i] > 5) __trap();
  const float values[] = {plain[i], ranged[i], bell[i], wide[i], drawn[i], float(dice[i]), seeded[i]};
  const float means[] = {0, 11, 0, 5, 0.5f, 4, 0.5f};
  for (int k = 0; k < 7; ++k) {
    atomicAdd(&moments[k].x, values[k] / n);
    atomicAdd(&moments[k].y, (values[k] - means[k]) * (values[k] - means[k]) / n);
  }
}
__global__ void finish(float* exact, float2* moments, Floats fixed, const float2* indexed, const int* squares,
                       const int* tripled) {
  const int i = threadIdx.x;
  exact[i] = fixed[i] + indexed[i].y + squares[i] + tripled[i];
  if (i < 7) moments[i].y = sqrtf(moments[i].y);
})"},
                    {"squares.npy", npy_file("<i4", "32", raw_file<int>(32, [](int i) { return i * i; }))},
                    {"moments.bin", raw_file<float>(14, [&](int i) { return moments.at(i); })},
                    {"exact.bin", raw_file<float>(32, exact)}}};
}

/// Adds 1 in place to buffers of seven types. A `flaw` from 1 to 7 adds 2 to the last element of one of them.
Example element_types() {
  const auto float_bits = [](int i) { return std::bit_cast<std::uint32_t>(static_cast<float>(i + 1)); };
  // A half has a float's leading bits, with an exponent that is biased by 15 instead of 127.
  const auto half_bits = [&](int i) { return (float_bits(i) >> 13) - ((127 - 15) << 10); };
  const auto bfloat16_bits = [&](int i) { return float_bits(i) >> 16; };
  return {.spec = R"json({
    "name": "types", "source": "kernel.cuh",
    "knobs": {"flaw": {"values": "list(range(8))"}},
    "buffers": {
      "halves": {"type": "half", "shape": [16], "access": "read_write", "fill": {"expression": "i"}},
      "brains": {"type": "bfloat16", "shape": [16], "access": "read_write", "fill": {"expression": "i"}},
      "quads": {"type": "float4", "shape": [16], "access": "read_write", "fill": {"expression": "4 * i + lane"}},
      "pixels": {"type": "uchar4", "shape": [16], "access": "read_write", "fill": {"expression": "150 + 4 * i + lane"}},
      "tiny": {"type": "int8", "shape": [16], "access": "read_write", "fill": {"expression": "-8 * i"}},
      "negative": {"type": "int64", "shape": [16], "access": "read_write", "fill": {"expression": "i - 2**62"}},
      "huge": {"type": "uint64", "shape": [16], "access": "read_write", "fill": {"file": "huge_input.bin"}}
    },
    "launches": [{"kernel": "add", "block": [16], "grid": [1],
                  "args": ["halves", "brains", "quads", "pixels", "tiny", "negative", "huge", 1, 1, "flaw"]}],
    "reference": {"files": {"halves": "halves.npy", "brains": "brains.npy", "quads": "quads.bin",
                            "pixels": "pixels.bin", "tiny": "tiny.bin", "negative": "negative.npy", "huge": "huge.bin"}}
  })json",
          .files = {{"kernel.cuh", R"(#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void add(__half* halves, __nv_bfloat16* brains, float4* quads, uchar4* pixels, signed char* tiny,
                    long long* negative, unsigned long long* huge, __half half_one, __nv_bfloat16 brain_one, int flaw) {
  const int i = threadIdx.x;
  const auto step = [=](int buffer) { return flaw == buffer && i == 15 ? 2 : 1; };
  halves[i] = float(halves[i]) + float(half_one) * step(1);
  brains[i] = float(brains[i]) + float(brain_one) * step(2);
  quads[i] = make_float4(quads[i].x + 1, quads[i].y + 1, quads[i].z + 1, quads[i].w + step(3));
  pixels[i] = make_uchar4(pixels[i].x + 1, pixels[i].y + step(4), pixels[i].z + 1, pixels[i].w + 1);
  tiny[i] += step(5);
  negative[i] += step(6);
  huge[i] += step(7);
})"},
                    {"halves.npy", npy_file("<f2", "16", raw_file<std::uint16_t>(16, half_bits))},
                    {"brains.npy", npy_file("<u2", "16", raw_file<std::uint16_t>(16, bfloat16_bits))},
                    {"quads.bin", raw_file<float>(64, [](int i) { return i + 1; })},
                    {"pixels.bin", raw_file<std::uint8_t>(64, [](int i) { return 151 + i; })},
                    {"tiny.bin", raw_file<std::int8_t>(16, [](int i) { return 1 - (8 * i); })},
                    {"negative.npy",
                     npy_file("<i8", "16", raw_file<std::int64_t>(16, [](int i) { return i + 1 - (1LL << 62); }))},
                    {"huge_input.bin", raw_file<std::uint64_t>(16, [](int i) { return (1ULL << 63) + i; })},
                    {"huge.bin", raw_file<std::uint64_t>(16, [](int i) { return (1ULL << 63) + i + 1; })}}};
}

/// The set-up takes 4 ms and serves 20 runs. The pipeline adds to a cleared output through 60 KiB of shared memory.
Example table_with_setup() {
  return {.spec = R"json({
    "name": "lookup", "source": "kernel.cuh",
    "knobs": {"use_table": {"values": [true, false]}},
    "buffers": {
      "table": {"type": "int", "shape": [64], "access": "scratch"},
      "fives": {"type": "int", "shape": [64], "access": "scratch", "fill": 5},
      "partial": {"type": "int", "shape": [64], "access": "scratch", "clear": true},
      "sums": {"type": "int", "shape": [64], "access": "write", "clear": true}
    },
    "setup": {"reuse": 20, "launches": [
      {"kernel": "tabulate", "when": "use_table", "block": [64], "grid": [1], "args": ["table"]}]},
    "launches": [
      {"kernel": "reverse", "block": [64], "grid": [3], "shared": "60 * 1024",
       "args": ["partial", "table if use_table else 0"]},
      {"kernel": "total", "block": [64], "grid": [1], "args": ["sums", "partial", "fives"]}],
    "reference": {"files": {"sums": "sums.bin"}}
  })json",
          .files = {{"spin.cuh", spin_source},
                    {"kernel.cuh", R"(#include "spin.cuh"
__global__ void tabulate(int* table) {
  spin(4000);
  table[threadIdx.x] = threadIdx.x * threadIdx.x;
}
__global__ void reverse(int* partial, const int* table) {
  extern __shared__ int staged[];
  const int i = threadIdx.x, last = 60 * 256 - 1;
  staged[last - i] = table != nullptr ? table[i] : i * i;
  __syncthreads();
  atomicAdd(&partial[i], staged[last - 63 + i]);
}
__global__ void total(int* sums, const int* partial, const int* fives) {
  sums[threadIdx.x] += partial[threadIdx.x] + fives[threadIdx.x];
})"},
                    {"sums.bin", raw_file<int>(64, [](int i) { return (3 * (63 - i) * (63 - i)) + 5; })}}};
}

/// "steady" takes 600 us on both data sets, and "moody" 100 us on one and 800 us on the other.
Example data_sets() {
  return {.spec = R"json({
    "name": "delays", "source": "kernel.cuh",
    "knobs": {"variant": {"values": ["steady", "moody"]}},
    "buffers": {"delay": {"type": "int", "shape": [1], "access": "read", "fill": 100},
                "output": {"type": "int", "shape": [32], "access": "write"}},
    "data": {"easy": {}, "hard": {"delay": 800}},
    "launches": [{"kernel": "wait<Config>", "block": [32], "grid": [1], "args": ["output", "delay"]}],
    "reference": {"files": {"output": "{data}.bin"}}
  })json",
          .files = {{"spin.cuh", spin_source},
                    {"kernel.cuh", R"(#include "spin.cuh"
template <class Config>
__global__ void wait(int* output, const int* delay) {
  spin(Config::variant == "steady" ? 600 : *delay);
  output[threadIdx.x] = *delay + threadIdx.x;
})"},
                    {"easy.bin", raw_file<int>(32, [](int i) { return 100 + i; })},
                    {"hard.bin", raw_file<int>(32, [](int i) { return 800 + i; })}}};
}

/// One thread follows a chain through 256 KiB, so its time is that of a thousand misses or a thousand hits.
Example pointer_chase() {
  return {.spec = R"json({
    "name": "chase", "source": "kernel.cuh",
    "buffers": {"links": {"type": "int", "shape": [65536], "access": "read", "fill": {"expression": "i + 64"}},
                "end": {"type": "int", "shape": [1], "access": "write"}},
    "launches": [{"kernel": "chase", "block": [1], "grid": [1], "args": ["end", "links"]}],
    "reference": {"files": {"end": "end.bin"}}
  })json",
          .files = {{"kernel.cuh", R"(__global__ void chase(int* end, const int* links) {
  int place = 0;
  while (place < 65536) place = links[place];
  *end = place;
})"},
                    {"end.bin", raw_file<int>(1, [](int) { return 65536; })}}};
}

constexpr double timing_slack_seconds = 40e-6;

TEST_F(DataExamples, Compile) {
  for (const auto make : {fills, element_types, table_with_setup, data_sets, pointer_chase}) expect_compiles(make());
}

TEST_F(GpuData, EachKindOfFillGivesItsData) { expect_all_correct(fills(), 1); }

TEST_F(GpuData, EachElementTypeIsFilledAndComparedToItsLastUnit) {
  const Json result = tune(element_types());
  EXPECT_EQ(result.at("outcomes"), Json({{"correct", 1}, {"wrong_answer", 7}})) << result.at("failures");
  EXPECT_EQ(result.at("winner").at("configuration").at("flaw"), 0);
}

TEST_F(GpuData, ASetUpCountsDividedByItsReuse) {
  const Json result = tune(table_with_setup());
  ASSERT_EQ(result.at("outcomes"), Json({{"correct", 2}})) << result.at("failures");
  const Json& winner = result.at("winner");
  EXPECT_EQ(winner.at("configuration").at("use_table"), false);
  EXPECT_EQ(winner.at("resources").at("shared_bytes"), 60 * 1024);
  EXPECT_NEAR(result.at("default").at("seconds").get<double>() - winner.at("seconds").get<double>(), 4e-3 / 20,
              timing_slack_seconds);
}

TEST_F(GpuData, TheWorstDataSetCountsUnlessTheSpecAsksForTheMean) {
  const Json by_worst = tune(data_sets()).at("winner");
  EXPECT_EQ(by_worst.at("configuration").at("variant"), "steady");
  EXPECT_NEAR(by_worst.at("seconds").get<double>(), 600e-6, timing_slack_seconds);

  const Json by_mean = tune(with(data_sets(), R"("score": "mean")")).at("winner");
  EXPECT_EQ(by_mean.at("configuration").at("variant"), "moody");
  EXPECT_NEAR(by_mean.at("seconds").get<double>(), 450e-6, timing_slack_seconds);
  EXPECT_NEAR(by_mean.at("data_seconds").at("hard").get<double>(), 800e-6, timing_slack_seconds);
}

TEST_F(GpuData, AWarmCacheIsFasterAndItsWinnerIsStoredApart) {
  const double cold_seconds = tune(pointer_chase()).at("winner").at("seconds");
  const Json warm = rooftune("tune kernel.json --cache warm").at("results").at(0);
  EXPECT_EQ(warm.at("cache"), "warm");
  EXPECT_LT(warm.at("winner").at("seconds").get<double>(), 0.85 * cold_seconds);
  EXPECT_EQ(rooftune("report").at("results").size(), 2);
}

}  // namespace
}  // namespace rooftune::testing
