#include <cub/device/device_histogram.cuh>

#include "kernels/baselines/cases/depth.h"
#include "kernels/baselines/libraries/cub_step.h"

namespace baselines {

Pipeline cub_histogram(const Scene& scene, int bins) {
  Pipeline pipeline;
  auto* counts = pipeline.arena.poisoned<unsigned>(bins);
  pipeline.output = dense(counts, bins);
  // The upper level is excluded, and with it the background.
  add_cub_step(pipeline, [=](void* storage, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(storage, bytes, scene.image.depths, counts, bins + 1, 0.0F, 1.0F,
                                               scene.pixels());
  });
  return pipeline;
}

}  // namespace baselines
