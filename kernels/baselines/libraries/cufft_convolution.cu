// Overlap-save with cuFFT. A whole signal is stored with silence around it, so that the forward transforms read their
// overlapping windows in place. The inverse transform's scale is folded into the response's spectrum.
#include <cuComplex.h>
#include <cufft.h>

#include "kernels/baselines/cases/fir_convolve.h"
#include "kernels/baselines/support/grid.h"

namespace baselines {
namespace {

constexpr int sum_rows = 16;
constexpr int sum_cols = 32;

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// One row of the grid a partition.
__global__ void pad_response(float* windows, Convolution convolution, int points, int partition_taps) {
  const int i = thread_index();
  const int tap = blockIdx.y * partition_taps + i;
  windows[blockIdx.y * points + i] =
      i < partition_taps && tap < convolution.taps ? convolution.response[tap] / points : 0;
}

/// One row of the grid a partition. The first window ends with the newest sample.
__global__ void gather_from_ring(float* windows, Convolution convolution, int points, int partition_taps) {
  const int i = thread_index();
  const int time = convolution.samples - points + i - static_cast<int>(blockIdx.y) * partition_taps;
  windows[blockIdx.y * points + i] =
      time > -convolution.taps ? convolution.signal[(convolution.head + time + convolution.ring) % convolution.ring]
                               : 0;
}

/// Two bins a thread, for 16-byte accesses.
__global__ void multiply(float4* spectra, const float2* response, int bins, int pairs) {
  const int pair = thread_index();
  if (pair >= pairs) return;
  const int bin = 2 * pair % bins;
  const float4 two = spectra[pair];
  const float2 first = cuCmulf({two.x, two.y}, response[bin]);
  const float2 second = cuCmulf({two.z, two.w}, response[bin + 1 < bins ? bin + 1 : 0]);
  spectra[pair] = {first.x, first.y, second.x, second.y};
}

/// A block's rows share out the partitions.
__global__ void multiply_and_sum(float2* sum, const float2* spectra, const float2* responses, int bins,
                                 int partitions) {
  __shared__ float2 shares[sum_rows][sum_cols];
  const int bin = thread_index();
  float2 total{};
#pragma unroll 4
  for (int partition = threadIdx.y; bin < bins && partition < partitions; partition += sum_rows) {
    total = cuCfmaf(spectra[partition * bins + bin], responses[partition * bins + bin], total);
  }
  shares[threadIdx.y][threadIdx.x] = total;
  __syncthreads();
  if (bin >= bins || threadIdx.y != 0) return;
  for (int row = 1; row < sum_rows; ++row) total = cuCaddf(total, shares[row][threadIdx.x]);
  sum[bin] = total;
}

/// Drops the start of each window, where the convolution wrapped around. The sizes count quads.
__global__ void keep_valid(float4* output, const float4* windows, int window, int hop, int count) {
  const int i = thread_index();
  if (i < count) output[i] = windows[i / hop * window + (window - hop) + i % hop];
}

__global__ void scale(float4* quads, int count, float factor) {
  const int i = thread_index();
  if (i >= count) return;
  const float4 quad = quads[i];
  quads[i] = {quad.x * factor, quad.y * factor, quad.z * factor, quad.w * factor};
}

template <class T>
void copy(T* to, const T* from, long long count) {
  check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDeviceToDevice), "copying");
}

float4* quads(float* floats) { return reinterpret_cast<float4*>(floats); }

/// Real transforms of `count` windows.
struct Batch {
  int points;
  int count;

  [[nodiscard]] int bins() const { return points / 2 + 1; }
  [[nodiscard]] int floats() const { return points * count; }
  [[nodiscard]] int pairs() const { return ceil_div(bins() * count, 2); }

  float2* allocate_spectra(Arena& arena) const { return arena.zeroed<float2>(2 * pairs()); }

  /// `hop` is the distance between the real windows.
  cufftHandle plan(Arena& arena, cufftType type, int hop) const {
    int size = points;
    int spectrum_size = bins();
    cufftHandle handle = 0;
    check_library(type == CUFFT_R2C
                      ? cufftPlanMany(&handle, 1, &size, &size, 1, hop, &spectrum_size, 1, bins(), type, count)
                      : cufftPlanMany(&handle, 1, &size, &spectrum_size, 1, bins(), &size, 1, hop, type, count),
                  "cufftPlanMany");
    arena.defer([handle] { cufftDestroy(handle); });
    return handle;
  }

  void multiply_by(float2* spectra, const float2* response) const {
    multiply<<<blocks_for(pairs()), block_threads>>>(reinterpret_cast<float4*>(spectra), response, bins(), pairs());
  }
};

void forward(cufftHandle plan, float* windows, float2* spectra) {
  check_library(cufftExecR2C(plan, windows, spectra), "cufftExecR2C");
}

float2* response_spectra(Arena& arena, const Convolution& convolution, Batch batch, int partition_taps) {
  auto* windows = arena.poisoned<float>(batch.floats());
  float2* spectra = batch.allocate_spectra(arena);
  pad_response<<<dim3(blocks_for(batch.points), batch.count), block_threads>>>(windows, convolution, batch.points,
                                                                               partition_taps);
  forward(batch.plan(arena, CUFFT_R2C, batch.points), windows, spectra);
  return spectra;
}

Queue inverse_step(Arena& arena, Batch batch, float2* spectra, float* windows, bool as_pytorch) {
  const cufftHandle plan = batch.plan(arena, CUFFT_C2R, batch.points);
  float2* input = as_pytorch ? batch.allocate_spectra(arena) : spectra;
  return [=] {
    if (as_pytorch) copy(input, spectra, batch.bins() * batch.count);
    check_library(cufftExecC2R(plan, input, windows), "cufftExecC2R");
    if (as_pytorch) scale<<<blocks_for(batch.floats() / 4), block_threads>>>(quads(windows), batch.floats() / 4, 1);
  };
}

Pipeline whole_signal(const Convolution& convolution, const FftShape& shape) {
  Pipeline pipeline;
  Arena& arena = pipeline.arena;
  const int overlap = 32 * ceil_div(convolution.taps - 1, 32);
  const int hop = shape.points - overlap;
  const Batch batch{shape.points, static_cast<int>(ceil_div(convolution.samples, 1LL * hop * shape.pieces))};
  const int piece = batch.count * hop;

  auto* padded = arena.zeroed<float>(overlap + piece * shape.pieces);
  auto* output = arena.poisoned<float>(piece * shape.pieces);
  auto* windows = arena.poisoned<float>(batch.floats());
  float2* spectra = batch.allocate_spectra(arena);
  const float2* response = response_spectra(arena, convolution, {shape.points, 1}, convolution.taps);
  const cufftHandle plan = batch.plan(arena, CUFFT_R2C, hop);
  const Queue inverse = inverse_step(arena, batch, spectra, windows, shape.as_pytorch);
  pipeline.output = dense(output, convolution.samples);

  const Queue pad = [=] { copy(padded + overlap, convolution.signal, convolution.samples); };
  pad();
  if (shape.as_pytorch) pipeline.steps.push_back(pad);
  for (int first = 0; first < convolution.samples; first += piece) {
    pipeline.steps.push_back([=] {
      forward(plan, padded + first, spectra);
      batch.multiply_by(spectra, response);
      inverse();
      keep_valid<<<blocks_for(piece / 4), block_threads>>>(quads(output + first), quads(windows), batch.points / 4,
                                                           hop / 4, piece / 4);
    });
  }
  return pipeline;
}

/// The result stays where the inverse transform leaves it.
Pipeline streamed_block(const Convolution& convolution, const FftShape& shape) {
  Pipeline pipeline;
  Arena& arena = pipeline.arena;
  const Batch batch{shape.points, shape.pieces};
  const int partition_taps = ceil_div(convolution.taps, shape.pieces);
  auto* windows = arena.poisoned<float>(batch.floats());
  auto* result = arena.poisoned<float>(shape.points);
  float2* spectra = batch.allocate_spectra(arena);
  float2* sum = shape.pieces == 1 ? spectra : arena.poisoned<float2>(batch.bins());
  const float2* responses = response_spectra(arena, convolution, batch, partition_taps);
  const cufftHandle plan = batch.plan(arena, CUFFT_R2C, shape.points);
  pipeline.output = dense(result + shape.points - convolution.samples, convolution.samples);
  pipeline.steps.push_back([=] {
    gather_from_ring<<<dim3(blocks_for(batch.points), batch.count), block_threads>>>(windows, convolution, batch.points,
                                                                                     partition_taps);
    forward(plan, windows, spectra);
    if (batch.count == 1) {
      batch.multiply_by(spectra, responses);
    } else {
      multiply_and_sum<<<ceil_div(batch.bins(), sum_cols), dim3(sum_cols, sum_rows)>>>(sum, spectra, responses,
                                                                                       batch.bins(), batch.count);
    }
  });
  pipeline.steps.push_back(inverse_step(arena, {shape.points, 1}, sum, result, shape.as_pytorch));
  return pipeline;
}

}  // namespace

Pipeline cufft_convolution(const Convolution& convolution, const FftShape& shape) {
  return convolution.ring > 0 ? streamed_block(convolution, shape) : whole_signal(convolution, shape);
}

}  // namespace baselines
