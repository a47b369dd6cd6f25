// A tone curve and a vignette on an RGBA8 image: a copy with a little arithmetic, so its speed depends on how well
// the order of the threads fits the image's storage.
#pragma once

#include "shading.cuh"
#include "storage.cuh"
#include "thread_order.cuh"

namespace image_pass {

template <class Config>
constexpr int group_threads = Config::group_width * Config::group_height;

/// Storage is PitchLinear, Strips or Array; `pitch` serves both images. `vignette_strength` is from 0 to 1.
///
/// A thread takes one pixel, or runs of four, a group's height apart. The grid's x follows the storage: it goes down
/// the image if that is column-major.
template <class Config, class Storage>
__global__ void __launch_bounds__(group_threads<Config>)
    image_pass(typename Storage::Target output, typename Storage::Source input, int width, int height, int pitch,
               float gamma, float vignette_strength) {
  constexpr int run_length = Config::pixels == 1 ? 1 : 4;
  constexpr int run_count = Config::pixels / run_length;

  const uint2 group = Storage::column_major ? uint2{blockIdx.y, blockIdx.x} : uint2{blockIdx.x, blockIdx.y};
  const uint2 place = place_in_group<Config>();
  const int x = (group.x * Config::group_width + place.x) * run_length;
  const int first_y = group.y * Config::group_height * run_count + place.y;

  // The loads go first, so that they are in flight together and while the table is filled.
  Run<run_length> runs[run_count] = {};
#pragma unroll
  for (int i = 0; i < run_count; ++i) {
    const int y = first_y + i * Config::group_height;
    if (x < width && y < height) runs[i] = Storage::template load<run_length>(input, x, y, pitch);
  }

  const auto curve = make_curve<Config>(gamma);
  const Vignette vignette(width, height, vignette_strength);

#pragma unroll
  for (int i = 0; i < run_count; ++i) {
    const int y = first_y + i * Config::group_height;
#pragma unroll
    for (int j = 0; j < run_length; ++j) runs[i].element[j] = shade(runs[i].element[j], curve, vignette.gain(x + j, y));
    if (x < width && y < height) Storage::store(output, x, y, pitch, runs[i]);
  }
}

}  // namespace image_pass
