// Three ways to store an RGBA8 image. Each loads and stores a run of 1 or 4 pixels of one row, from an x that is a
// multiple of the run's length.
#pragma once

#include "../common/packed.cuh"

namespace image_pass {

/// A pixel is one word, with red in its lowest byte and alpha in its highest.
template <int length>
using Run = rooftune::Packed<unsigned, length>;

/// An image in ordinary memory, where Layout::offset says which pixel is where. The last run of a row may reach past
/// the image's width, so the storage is rounded up to whole runs.
template <class Layout>
struct InMemory {
  using Source = const uchar4*;
  using Target = uchar4*;

  template <int length>
  __device__ static Run<length> load(Source image, int x, int y, int pitch) {
    return Run<length>::load(reinterpret_cast<const unsigned*>(image) + Layout::offset(x, y, pitch));
  }

  template <int length>
  __device__ static void store(Target image, int x, int y, int pitch, const Run<length>& run) {
    run.store(reinterpret_cast<unsigned*>(image) + Layout::offset(x, y, pitch));
  }

 private:
  InMemory() = default;
  friend Layout;
};

/// Row after row, `pitch` pixels apart.
struct PitchLinear : InMemory<PitchLinear> {
  static constexpr bool column_major = false;
  __device__ static size_t offset(unsigned x, unsigned y, unsigned pitch) { return static_cast<size_t>(y) * pitch + x; }
};

/// Vertical strips 4 pixels wide, `pitch` pixels apart. A cache line holds 8 rows of one strip.
struct Strips : InMemory<Strips> {
  static constexpr bool column_major = true;
  __device__ static size_t offset(unsigned x, unsigned y, unsigned pitch) {
    return static_cast<size_t>(x / 4) * pitch + (y * 4 + x % 4);
  }
};

/// A CUDA array, whose tiling is the driver's own. A surface is addressed in bytes and moves unformatted data, so one
/// access can carry four pixels.
struct Array {
  using Source = cudaSurfaceObject_t;
  using Target = cudaSurfaceObject_t;
  static constexpr bool column_major = false;

  template <int length>
  __device__ static Run<length> load(Source image, int x, int y, int /*pitch*/) {
    if constexpr (length == 4) {
      const auto four = surf2Dread<uint4>(image, x * sizeof(uchar4), y);
      return {{four.x, four.y, four.z, four.w}};
    } else {
      return {{surf2Dread<unsigned>(image, x * sizeof(uchar4), y)}};
    }
  }

  template <int length>
  __device__ static void store(Target image, int x, int y, int /*pitch*/, const Run<length>& run) {
    if constexpr (length == 4) {
      surf2Dwrite(make_uint4(run.element[0], run.element[1], run.element[2], run.element[3]), image, x * sizeof(uchar4),
                  y);
    } else {
      surf2Dwrite(run.element[0], image, x * sizeof(uchar4), y);
    }
  }
};

}  // namespace image_pass
