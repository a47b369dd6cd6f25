// The tile in shared memory, which is written along its rows and read down its columns.
#pragma once

#include "../common/choice.h"
#include "../common/packed.cuh"

namespace transpose {

/// A cache line, and also one pass over shared memory's 32 banks.
constexpr int line_bytes = 128;

/// Config::layout decides which banks a column falls in:
///   plain     all in the same one, so a warp reads its elements one after the other
///   padded    each row starts one bank further on, which costs the rows their alignment
///   swizzled  each row permutes its vectors differently, which keeps the alignment and costs an XOR
template <class Config, class T, int rows>
class SharedTile {
 public:
  using Vector = rooftune::Packed<T, Config::vector>;

  __device__ void write_across(int row, int col, const Vector& vector) {
    if constexpr (Config::layout == "padded") {
#pragma unroll
      for (int i = 0; i < Config::vector; ++i) elements_[index(row, col) + i] = vector.element[i];
    } else {
      vector.store(&elements_[index(row, col)]);
    }
  }

  __device__ Vector read_down(int row, int col) const {
    Vector vector;
#pragma unroll
    for (int i = 0; i < Config::vector; ++i) vector.element[i] = elements_[index(row + i, col)];
    return vector;
  }

 private:
  static constexpr int per_bank = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  static constexpr int per_line = line_bytes / sizeof(T);
  static constexpr int pitch = Config::tile_cols + (Config::layout == "padded" ? per_bank : 0);

  __device__ static unsigned index(unsigned row, unsigned col) {
    const unsigned plain = row * pitch + col;
    if constexpr (Config::layout == "swizzled") {
      // Lanes that read down a column are a vector's width of rows apart. Each gets a piece of the line to itself.
      constexpr int piece = Config::vector > per_bank ? Config::vector : per_bank;
      constexpr int rows_alike = Config::vector * pitch >= per_line ? Config::vector : per_line / pitch;
      return plain ^ (row / rows_alike * piece % per_line);
    } else {
      return plain;
    }
  }

  alignas(Vector) T elements_[rows * pitch];
};

}  // namespace transpose
