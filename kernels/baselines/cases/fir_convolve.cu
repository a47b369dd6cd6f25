#include "kernels/baselines/cases/fir_convolve.h"

#include <algorithm>
#include <bit>

#include "kernels/baselines/cases/rows.h"
#include "kernels/baselines/support/grid.h"
#include "kernels/fir_convolve/reference.cuh"

namespace baselines {
namespace {

const std::string cudnn = "cuDNN";
const std::string cufft = "cuFFT overlap-save";
const std::string pytorch = "cuFFT with PyTorch's passes";

std::vector<FftShape> whole_signal_shapes(const Convolution& convolution) {
  constexpr int floats_beyond_l2 = 1 << 22;
  const int fewest_points = std::max<int>(512, 2 * std::bit_ceil<unsigned>(convolution.taps));
  std::vector<FftShape> shapes;
  for (int points = fewest_points; points <= 16 * fewest_points; points *= 2) {
    shapes.insert(shapes.end(), {{points, 1, true}, {points, 1}});
    if (convolution.samples > floats_beyond_l2) shapes.insert(shapes.end(), {{points, 4}, {points, 8}});
  }
  return shapes;
}

std::vector<FftShape> stream_shapes(const Convolution& convolution) {
  const int whole = std::bit_ceil<unsigned>(convolution.history() + convolution.samples);
  std::vector<FftShape> shapes{{whole, 1, true}, {whole, 1}};
  for (int points = 2 * convolution.samples; points <= 8 * convolution.samples; points *= 2) {
    shapes.push_back({points, static_cast<int>(ceil_div(convolution.taps, points - convolution.samples))});
  }
  return shapes;
}

std::vector<Rival> rivals_of(const Convolution& convolution) {
  std::vector<Rival> rivals;
#ifdef ROOFTUNE_HAS_CUDNN
  // With more taps it cannot be the faster library.
  if (convolution.direct_only || convolution.taps <= 64) {
    rivals.push_back({cudnn, "", [=] { return cudnn_convolution(convolution); }});
  }
#endif
  if (convolution.direct_only) return rivals;
  for (const FftShape& shape : convolution.ring > 0 ? stream_shapes(convolution) : whole_signal_shapes(convolution)) {
    rivals.push_back({shape.as_pytorch ? pytorch : cufft,
                      text_of(shape.points, " points", shape.pieces > 1 ? text_of(", ", shape.pieces, " pieces") : ""),
                      [=] { return cufft_convolution(convolution, shape); }});
  }
  return rivals;
}

Work work_of(const Convolution& convolution) {
  const long long ramp = convolution.ring > 0 ? 0 : convolution.taps;
  const long long flops = convolution.channels * (2LL * convolution.samples * convolution.taps - ramp * (ramp - 1));
  // A response is left out where it is small, so that the roof is a plain copy.
  const long long past = convolution.ring > 0 ? convolution.history() + convolution.taps : 0;
  return {4 * (convolution.outputs() + convolution.channels * past), 4 * convolution.outputs(),
          convolution.direct_only ? flops : 0};
}

Contest prepare(Convolution convolution) {
  Contest contest;
  const auto random_floats = [&](long long per_channel, int seed) {
    auto* floats = contest.arena.poisoned<float>(convolution.channels * per_channel);
    fill_uniform(dense(floats, convolution.channels * per_channel), -1, 1, seed);
    return floats;
  };
  convolution.signal = random_floats(convolution.capacity(), 1);
  convolution.response = random_floats(convolution.taps, 2);
  auto* expected = contest.arena.poisoned<float>(convolution.outputs());
  contest.expected = dense(expected, convolution.outputs());
  contest.reference = [=] {
    fir_convolve::reference<<<dim3(blocks_for(convolution.samples), convolution.channels), block_threads>>>(
        expected, convolution.signal, convolution.response, convolution.samples, convolution.taps, convolution.ring,
        convolution.head);
  };
  contest.tolerance = float_tolerance;
  contest.work = work_of(convolution);
  contest.winner = tuned_convolution(convolution);
  contest.rivals = rivals_of(convolution);
  return contest;
}

Row row(const char* name, const Convolution& sizes, const std::vector<Target>& targets = {}) {
  return {"fir_convolve", name,
          text_of("channels=", sizes.channels, ",samples=", sizes.samples, ",taps=", sizes.taps, ",ring=", sizes.ring,
                  ",head=", sizes.head, ",direct_only=", sizes.direct_only),
          [=](const std::string&) { return prepare(sizes); }, targets};
}

Convolution stream(int channels) {
  return {.channels = channels, .samples = 1024, .taps = 131072, .ring = 132096, .head = 44032};
}

}  // namespace

std::vector<Row> fir_convolve_rows() {
  const Target ahead = times_faster(1, cufft);
  return {row("taps_64", {.samples = 1 << 24, .taps = 64}, {times_faster(4, cudnn), times_faster(4, pytorch), ahead}),
          row("taps_1024_direct", {.samples = 1 << 24, .taps = 1024, .direct_only = true}, {share_of_roof(0.85)}),
          row("taps_1024", {.samples = 1 << 24, .taps = 1024}, {times_faster(2, pytorch), ahead}),
          row("taps_16384", {.samples = 1 << 20, .taps = 16384}, {times_faster(1.5, pytorch), ahead}),
          row("stream", stream(1), {times_faster(2, pytorch), ahead}),
          row("stream_64", stream(64)),
          row("taps_8192", {.samples = 1 << 21, .taps = 8192}),
          row("short_clip", {.samples = 16384, .taps = 512}),
          row("untuned_small", {.channels = 2, .samples = 48000, .taps = 256}),
          row("untuned_odd", {.samples = 3000017, .taps = 4099}),
          row("untuned_large", {.samples = 10 << 24, .taps = 1024})};
}

}  // namespace baselines
