// Two-dimensional CUDA arrays, and textures and surfaces over them.
#pragma once

#include "kernels/baselines/support/arena.h"

namespace baselines {

template <class T>
class CudaArray {
 public:
  /// `flags` are cudaMallocArray's. The array and its views belong to `arena`.
  CudaArray(Arena& arena, int width, int height, unsigned flags) : row_bytes_(width * sizeof(T)), height_(height) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    check(cudaMallocArray(&array_, &format, width, height, flags), "creating a CUDA array");
    arena.defer([array = array_] { cudaFreeArray(array); });
  }

  void copy_from(const T* dense) const {
    check(cudaMemcpy2DToArray(array_, 0, 0, dense, row_bytes_, row_bytes_, height_, cudaMemcpyDeviceToDevice),
          "copying to a CUDA array");
  }

  void copy_to(T* dense) const {
    check(cudaMemcpy2DFromArray(dense, row_bytes_, array_, 0, 0, row_bytes_, height_, cudaMemcpyDeviceToDevice),
          "copying from a CUDA array");
  }

  cudaTextureObject_t clamped_texture(Arena& arena) const {
    const cudaResourceDesc memory = resource();
    const cudaTextureDesc sampling{.addressMode = {cudaAddressModeClamp, cudaAddressModeClamp}};
    cudaTextureObject_t texture = 0;
    check(cudaCreateTextureObject(&texture, &memory, &sampling, nullptr), "creating a texture");
    arena.defer([texture] { cudaDestroyTextureObject(texture); });
    return texture;
  }

  cudaSurfaceObject_t surface(Arena& arena) const {
    const cudaResourceDesc memory = resource();
    cudaSurfaceObject_t created = 0;
    check(cudaCreateSurfaceObject(&created, &memory), "creating a surface");
    arena.defer([created] { cudaDestroySurfaceObject(created); });
    return created;
  }

 private:
  [[nodiscard]] cudaResourceDesc resource() const {
    cudaResourceDesc memory{.resType = cudaResourceTypeArray};
    memory.res.array.array = array_;
    return memory;
  }

  cudaArray_t array_ = nullptr;
  std::size_t row_bytes_;
  std::size_t height_;
};

}  // namespace baselines
