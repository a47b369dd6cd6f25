// A plan's textures and surfaces, and the CUDA arrays behind them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tuner/gpu/memory.h"
#include "tuner/spec/plan.h"

namespace rooftune {

class Views {
 public:
  /// `view` is one of `plan`'s, and its buffer is stored at `address`.
  void add(const View& view, const Plan& plan, CUdeviceptr address);

  [[nodiscard]] std::uint64_t handle(const std::string& view) const { return handles_.at(view); }

  /// Copies the buffer to its array, if it has one.
  void to_array(const std::string& buffer) const;

  /// The same, but it never waits, so it can be behind a gate. The driver may refuse an odd pitch.
  void queue_to_array(const std::string& buffer) const;

  /// Copies the array back to its buffer, if it has a surface.
  void from_surface(const std::string& buffer) const;

 private:
  struct Array {
    Owned<CUarray, &Driver::array_destroy> handle;
    CUDA_MEMCPY2D upload{.srcMemoryType = CU_MEMORYTYPE_DEVICE, .dstMemoryType = CU_MEMORYTYPE_ARRAY};
    bool has_surface = false;
  };

  CUarray array_for(const Buffer& buffer, const Plan& plan, CUdeviceptr address);

  std::map<std::string, Array> arrays_;
  std::vector<OwnedNumber<&Driver::texture_destroy>> textures_;
  std::vector<OwnedNumber<&Driver::surface_destroy>> surfaces_;
  std::map<std::string, std::uint64_t> handles_;
};

}  // namespace rooftune
