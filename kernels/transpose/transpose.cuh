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

/// Where this thread's vector lies at `step` of the block's sweep over rows of `length` elements. A warp takes at
/// most a cache line from each row, so that wide vectors spread it over several rows and not twice over the banks.
template <class Config, class T, int length>
__device__ Place sweep(int step) {
  constexpr int vectors = length / Config::vector;
  constexpr int vectors_per_line = line_bytes / (Config::vector * sizeof(T));
  constexpr int widest = vectors_per_line < 32 ? vectors_per_line : 32;
  constexpr int lanes_across = vectors < widest ? vectors : widest;
  constexpr int warps_across = vectors / lanes_across;

  const auto place_of = [](unsigned index) {
    const int warp = index / 32, lane = index % 32;
    return Place{warp / warps_across * (32 / lanes_across) + lane / lanes_across,
                 (warp % warps_across * lanes_across + lane % lanes_across) * Config::vector};
  };
  // All extents are powers of two, so the places add, and the second one folds into a constant.
  const Place first = place_of(threadIdx.x), ahead = place_of(step * Config::threads);
  return {first.row + ahead.row, first.col + ahead.col};
}

/// Copies `height` rows from `corner` on into the tile. Every load is issued before the first one is waited for.
template <class Config, int height, class T>
__device__ void load_tile(SharedTile<Config, T, height>& tile, const T* input, Place corner, int rows, int cols) {
  using Vector = rooftune::Packed<T, Config::vector>;
  constexpr int per_step = Config::threads * Config::vector;
  constexpr int steps = (height * Config::tile_cols + per_step - 1) / per_step;
  constexpr bool whole_steps = steps * per_step == height * Config::tile_cols;

  Vector vectors[steps] = {};
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    const Place at = sweep<Config, T, Config::tile_cols>(step);
    const int row = corner.row + at.row, col = corner.col + at.col;
    if ((whole_steps || at.row < height) && row >= 0 && row < rows && col < cols) {
      vectors[step] = Vector::load(input + static_cast<long long>(row) * cols + col);
    }
  }
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    const Place at = sweep<Config, T, Config::tile_cols>(step);
    if (whole_steps || at.row < height) tile.write_across(at.row, at.col, vectors[step]);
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

  constexpr int steps = Config::tile_rows * Config::tile_cols / (Config::threads * Config::vector);
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    const Place at = sweep<Config, T, Config::tile_rows>(step);
    const int output_row = corner.col + at.row;
    const long long row_start = static_cast<long long>(output_row) * output_pitch;
    const int slide = Config::whole_sectors ? row_start & (halo - 1) : 0;
    const int output_col = corner.row + at.col - slide;
    const auto vector = tile.read_down(halo + at.col - slide, at.row);
    if (output_row < cols && output_col >= 0 && output_col < rows) vector.store(output + row_start + output_col);
  }
}

}  // namespace transpose
