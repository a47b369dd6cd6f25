#include "kernels/baselines/support/roofs.h"

#include <algorithm>

#include "kernels/baselines/support/grid.h"
#include "kernels/baselines/support/values.h"
#include "kernels/probes/arithmetic.cuh"
#include "kernels/probes/memory.cuh"

namespace baselines {
namespace {

namespace probes = rooftune::probes;
static_assert(probes::block_threads == block_threads);

constexpr long long vectors_per_line = 8;

struct Stream {
  uint4* data;
  long long vectors;
};

/// Random, since zeros can move faster than real data.
Stream make_stream(Arena& arena, long long bytes) {
  const long long vectors = ceil_div(bytes, sizeof(uint4));
  auto* data = arena.poisoned<uint4>(vectors);
  if (vectors > 0) fill_uniform(dense(reinterpret_cast<unsigned*>(data), 4 * vectors), 0, 0x1p32, 1);
  return {data, vectors};
}

/// Each block writes one tile and reads another, and no store waits for a load.
__global__ void read_and_write(Stream to, long long write_tile, Stream from, long long read_tile) {
  const auto for_tile = [](Stream stream, long long tile, auto visit) {
    const long long end = min((blockIdx.x + 1) * tile, stream.vectors);
    for (long long index = blockIdx.x * tile + threadIdx.x; index < end; index += block_threads) visit(index);
  };
  for_tile(to, write_tile, [&](long long index) {
    const unsigned word = index * 0x9E3779B9U;
    to.data[index] = {word, word * 3, word * 5, word * 7};
  });
  unsigned seen = 0;
  for_tile(from, read_tile, [&](long long index) {
    const uint4 words = __ldcg(from.data + index);
    seen += words.x ^ words.y ^ words.z ^ words.w;
  });
  if (seen == 0x9E3779B9U) to.data->x = seen;
}

double mixed_seconds(Stream to, Stream from, Stopwatch& stopwatch) {
  const auto seconds = [&](long long depth) {
    const auto blocks = static_cast<unsigned>(ceil_div(std::max(to.vectors, from.vectors), depth * block_threads));
    const auto tile = [&](Stream stream) {
      return vectors_per_line * ceil_div(stream.vectors, vectors_per_line * blocks);
    };
    return stopwatch.seconds([&] { read_and_write<<<blocks, block_threads>>>(to, tile(to), from, tile(from)); });
  };
  return std::min({seconds(1), seconds(2), seconds(4), seconds(8)});
}

using Probe = void (*)(uint4*, const uint4*, long long);

/// The best of the shapes that `rooftune calibrate` tries.
double probe_seconds(Probe shallow, Probe deep, uint4* to, Stream from, Stopwatch& stopwatch) {
  const auto seconds = [&](Probe probe, unsigned blocks) {
    return stopwatch.seconds([&] { probe<<<blocks, block_threads>>>(to, from.data, from.vectors); });
  };
  const unsigned deep_blocks = blocks_for(ceil_div(from.vectors, 4));
  return std::min({seconds(shallow, blocks_for(from.vectors)), seconds(deep, deep_blocks),
                   seconds(deep, std::min(deep_blocks, resident_blocks()))});
}

Roof memory_roof(const Work& work, Stopwatch& stopwatch) {
  Arena arena;
  const Stream from = make_stream(arena, work.read_bytes);
  const Stream to = make_stream(arena, work.write_bytes);
  if (to.vectors == 0) return {"plain read", probe_seconds(probes::read_1, probes::read_4, from.data, from, stopwatch)};
  if (to.vectors == from.vectors) {
    return {"plain copy", probe_seconds(probes::copy_1, probes::copy_4, to.data, from, stopwatch)};
  }
  return {"plain read and write", mixed_seconds(to, from, stopwatch)};
}

/// From the difference of two runs, which leaves the launch out.
double fp32_flops_per_second(Stopwatch& stopwatch) {
  constexpr int rounds = 32;
  const auto seconds = [&](int count) {
    return stopwatch.seconds([&] { probes::fp32<<<resident_blocks(), block_threads>>>(count, nullptr); });
  };
  const double flops = 2.0 * resident_blocks() * block_threads * rounds * probes::instructions_per_round;
  return flops / (seconds(2 * rounds) - seconds(rounds));
}

}  // namespace

Roof measure_roof(const Work& work, Stopwatch& stopwatch) {
  const Roof memory = memory_roof(work, stopwatch);
  const double arithmetic_seconds = work.flops == 0 ? 0 : work.flops / fp32_flops_per_second(stopwatch);
  return arithmetic_seconds > memory.seconds ? Roof{"FP32 roof", arithmetic_seconds} : memory;
}

}  // namespace baselines
