#include "kernels/icp_terms/icp_terms.cuh"

#include "kernels/baselines/cases/icp.h"
#include "kernels/baselines/launchers/launch.cuh"
#include "kernels/baselines/support/cuda_array.h"

namespace baselines {
namespace {

namespace tuned = rooftune::tuned::icp_terms;

tuned::Problem problem_of(const Frame& frame, const char* type) {
  return {.cols = frame.cols, .rows = frame.rows, .type = choice(type)};
}

cudaTextureObject_t depth_texture(Arena& arena, const Frame& frame, const unsigned short* depths) {
  const CudaArray<unsigned short> array(arena, frame.cols, frame.rows, cudaArrayTextureGather);
  array.copy_from(depths);
  return array.clamped_texture(arena);
}

template <class Config, class T>
Pipeline build(const tuned::Problem& problem, const Frame& frame) {
  Pipeline pipeline;
  pipeline.setup_reuse = 1000;
  T* terms = pipeline.arena.poisoned<T>(tuned::terms_elements<Config>(problem, device()));
  const auto stride = [&](int extent) { return tuned::terms_stride<Config>(problem, device(), extent); };
  pipeline.output = strided(terms, {{7, stride(0)}, {problem.rows * problem.cols, stride(1)}, {4, stride(2)}});

  icp_terms::DepthTextures textures{};
  if constexpr (Config::taps == "gather") {
    textures = {depth_texture(pipeline.arena, frame, frame.sensor_depth),
                depth_texture(pipeline.arena, frame, frame.model_depth)};
  }
  float2* rays = nullptr;
  if constexpr (Config::rays == "table") {
    rays = pipeline.arena.poisoned<float2>(tuned::ray_table_elements<Config>(problem, device()));
    add_launch(pipeline.setup, tuned::tabulate_rays_launch<Config>(problem, device()), icp_terms::tabulate_rays<Config>,
               rays, frame.camera, frame.rows, frame.cols);
  }
  add_launch(pipeline.steps, tuned::write_terms_launch<Config>(problem, device()), icp_terms::write_terms<Config, T>,
             terms, frame, textures, rays);
  return pipeline;
}

}  // namespace

Winner tuned_icp_terms(const Frame& frame, const char* type) {
  const tuned::Problem problem = problem_of(frame, type);
  return select_winner(problem,
                       [&]<class Tuning>(Tuning) { return build<ConfigOf<Tuning>, Element<Tuning>>(problem, frame); });
}

Pipeline default_icp_terms(const Frame& frame) {
  return build<tuned::Default, float>(problem_of(frame, "float"), frame);
}

}  // namespace baselines
