// Out-of-place matrix transpose. A block reads a tile along the input's rows, turns it in shared memory, and writes
// it along the output's rows, so that both sides are coalesced.
#pragma once

#include <cuda_fp16.h>

#include "shared_tile.cuh"

namespace transpose {

/// The unit in which L2 and DRAM move data.
constexpr int sector_bytes = 32;

struct Place {
  int row, col;
};

/// Where the block's tile starts in the input. Blocks that run together continue each other's rows on one side only;
/// Config::order says which.
template <class Config>
__device__ Place tile_corner(int tiles_down, int tiles_across) {
  const unsigned block = blockIdx.x;
  const bool along_input = Config::order == "along_input";
  const int down = along_input ? block / tiles_across : block % tiles_down;
  const int across = along_input ? block % tiles_across : block / tiles_down;
  return {down * Config::tile_rows, across * Config::tile_cols};
}

/// How the block's threads step over `height` rows of `length` elements. A warp takes at most a cache line from each
/// row, so that wide vectors spread it over several rows and not twice over the banks.
template <class Config, class T, int height, int length>
struct Sweep {
  static constexpr int widest = Config::vector == 1 && sizeof(T) < 4 ? 32 : line_bytes / sizeof(T);
  static constexpr int cols_per_step = length < widest ? length : widest;
  static constexpr int lanes_per_row = cols_per_step / Config::vector;
  static constexpr int rows_per_step = Config::threads / lanes_per_row;
  static constexpr int steps_down = (height + rows_per_step - 1) / rows_per_step;
  static constexpr int steps_across = length / cols_per_step;

  __device__ static int row(int step) { return threadIdx.x / lanes_per_row + step * rows_per_step; }
  __device__ static int col(int step) { return threadIdx.x % lanes_per_row * Config::vector + step * cols_per_step; }
  __device__ static bool has_row(int step) { return (step + 1) * rows_per_step <= height || row(step) < height; }
};

/// 0 <= index < size, in one comparison.
__device__ inline bool inside(int index, int size) {
  return static_cast<unsigned>(index) < static_cast<unsigned>(size);
}

/// Copies the input from `corner` on into the tile. Every load is issued before the first one is waited for.
template <class Config, class T, int height>
__device__ void load_tile(SharedTile<Config, T, height>& tile, const T* input, Place corner, int rows, int cols) {
  using Steps = Sweep<Config, T, height, Config::tile_cols>;
  using Vector = rooftune::Packed<T, Config::vector>;

  Vector vectors[Steps::steps_down][Steps::steps_across] = {};
#pragma unroll
  for (int i = 0; i < Steps::steps_down; ++i) {
    const int row = corner.row + Steps::row(i), first_col = corner.col + Steps::col(0);
    const T* first = input + (static_cast<long long>(row) * cols + first_col);
#pragma unroll
    for (int j = 0; j < Steps::steps_across; ++j) {
      const int ahead = j * Steps::cols_per_step;
      if (Steps::has_row(i) && inside(row, rows) && first_col + ahead < cols)
        vectors[i][j] = Vector::load(first + ahead);
    }
  }
#pragma unroll
  for (int i = 0; i < Steps::steps_down; ++i) {
#pragma unroll
    for (int j = 0; j < Steps::steps_across; ++j) {
      if (Steps::has_row(i)) tile.write_across(Steps::row(i), Steps::col(j), vectors[i][j]);
    }
  }
}

/// Writes the tile's columns as parts of the output's rows. The tile's first `halo` rows lie above `corner`.
template <class Config, class T, int height>
__device__ void store_tile(const SharedTile<Config, T, height>& tile, T* output, Place corner, int rows, int cols,
                           int pitch) {
  using Steps = Sweep<Config, T, Config::tile_cols, Config::tile_rows>;
  constexpr int halo = height - Config::tile_rows;

#pragma unroll
  for (int i = 0; i < Steps::steps_down; ++i) {
    if (!Steps::has_row(i)) break;
    const int row = corner.col + Steps::row(i);
    const long long row_start = static_cast<long long>(row) * pitch;
    const int slide = Config::whole_sectors ? row_start & (halo - 1) : 0;
    const int first_col = corner.row + Steps::col(0) - slide;
    T* first = output + (row_start + first_col);
#pragma unroll
    for (int j = 0; j < Steps::steps_across; ++j) {
      const int ahead = j * Steps::cols_per_step;
      const auto vector = tile.read_down(halo - slide + Steps::col(j), Steps::row(i));
      if (row < cols && inside(first_col + ahead, rows)) vector.store(first + ahead);
    }
  }
}

/// output[col * output_pitch + row] = input[row * cols + col].
///
/// With an odd pitch, each row of a tile would begin and end inside a sector, which two blocks would then write in
/// parts. Config::whole_sectors slides each output row back to a sector's boundary, and reads the few input rows
/// above the tile that this needs.
template <class Config, class T>
__global__ void __launch_bounds__(Config::threads)
    transpose(T* __restrict__ output, const T* __restrict__ input, int rows, int cols, int output_pitch) {
  constexpr int halo = Config::whole_sectors ? sector_bytes / sizeof(T) : 0;
  __shared__ SharedTile<Config, T, halo + Config::tile_rows> tile;

  const Place corner =
      tile_corner<Config>((rows + halo - 1) / Config::tile_rows + 1, (cols - 1) / Config::tile_cols + 1);
  load_tile(tile, input, {corner.row - halo, corner.col}, rows, cols);
  __syncthreads();
  store_tile(tile, output, corner, rows, cols, output_pitch);
}

}  // namespace transpose
