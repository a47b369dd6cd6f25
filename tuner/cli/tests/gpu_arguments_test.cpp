// How knobs, layouts, arguments and views reach a kernel, against answers that the tests compute.
#include <array>

#include "tuner/cli/tests/examples.h"

namespace rooftune::testing {
namespace {

using GpuArguments = GpuProject;
using ArgumentExamples = Project;

/// The kernel finds its elements only if it sees the knobs that the layouts were made with.
Example knobs_and_layouts() {
  return {.spec = R"json({
    "name": "layouts", "source": "kernel.cuh",
    "problems": [{"rows": 6, "cols": 10, "type": "float"}],
    "defines": {"COLS": "{cols}"},
    "knobs": {"PAD": {"values": [0, 3], "macro": true}, "gap": {"values": [0, 5]},
              "order": {"values": ["planar", "interleaved"]}},
    "let": {"planar": "order == 'planar'"},
    "buffers": {
      "pitched": {"type": "{type}", "shape": ["rows", "cols"], "pitch": "cols + PAD", "access": "read",
                  "fill": {"file": "pitched.npy"}},
      "planes": {"type": "float", "shape": [2, "rows * cols"], "access": "read", "fill": {"file": "planes.bin"},
                 "strides": ["rows * cols + gap if planar else 1", "1 if planar else 2"]},
      "mirrored": {"type": "float", "shape": ["rows", "cols"], "access": "write", "tolerance": 0,
                   "offset": "(cols - 1 - i1) * (rows + gap) + i0", "size": "cols * (rows + gap)"},
      "padded": {"type": "float", "shape": ["rows", "cols"], "pitch": "cols + PAD", "access": "write"}
    },
    "launches": [{"kernel": "ns::mix<Config, {type}, {gap}>", "block": ["cols", "rows"], "grid": [1],
                  "args": ["mirrored", "padded", "pitched", "planes"]}],
    "reference": {"files": {"mirrored": "mirrored_{rows}.npy", "padded": "padded.bin"}}
  })json",
          .files = {{"kernel.cuh", R"(namespace ns {
template <class Config, class Number, int spacing>
__global__ void mix(float* mirrored, float* padded, const Number* pitched, const float* planes) {
  const int row = threadIdx.y, col = threadIdx.x, rows = blockDim.y, i = row * COLS + col;
  const float second = Config::order == "planar" ? planes[rows * COLS + spacing + i] : planes[2 * i + 1];
  mirrored[(COLS - 1 - col) * (rows + spacing) + row] = pitched[row * (COLS + PAD) + col] + second;
  padded[row * (COLS + PAD) + col] = -second;
  if (col < PAD && row + 1 < rows) padded[row * (COLS + PAD) + COLS + col] = 0;
}
})"},
                    {"pitched.npy", npy_file("<f4", "6, 10", raw_file<float>(60, [](int i) { return 1000 * i; }))},
                    {"planes.bin", raw_file<float>(120, [](int i) { return i; })},
                    {"mirrored_6.npy",
                     npy_file("<f4", "6, 10", raw_file<float>(60, [](int i) { return (1000 * i) + 60 + i; }))},
                    {"padded.bin", raw_file<float>(60, [](int i) { return -60 - i; })}}};
}

Example structs_and_constants() {
  const auto answer = [](int i) { return (0.5 * i) - 3 + 20 + 100 + (10 * (i % 4)) + 7 + (1.5 * 32) + (2 * i); };
  return {.spec = R"json({
    "name": "structs", "source": "kernel.cuh",
    "problems": [{"n": 32}],
    "buffers": {
      "input": {"type": "float", "shape": ["n"], "access": "read", "fill": {"expression": "i"}},
      "tap_values": {"type": "float", "shape": [4], "access": "read", "fill": {"expression": "10 * i"}},
      "output": {"type": "double", "shape": ["n"], "access": "write", "tolerance": 0}
    },
    "constants": {"taps": "tap_values", "ns::bias": 7, "camera": {"focus": 1.5, "width": "n"}, "table": "input"},
    "launches": [{"kernel": "apply", "block": ["n"], "grid": [1], "args": [
      true, {"input": "input", "line": {"slope": 0.5, "shift": -3}, "steps": [10, 20], "mode": 1}, "output", 0]}],
    "reference": {"files": {"output": "output.bin"}}
  })json",
          .files = {{"kernel.cuh", R"(enum class Mode : char { off, on };
struct Line { signed char shift; double slope; };
struct Parameters { Mode mode; const float* input; Line line; short steps[3]; int left_out; };
struct Camera { float focus; long long width; };
__constant__ float taps[8];
__constant__ Camera camera;
__device__ float table[32];
namespace ns { __constant__ int bias; }

__global__ void apply(bool enabled, Parameters p, double* output, const float* absent) {
  const int i = threadIdx.x;
  if (!enabled || absent != nullptr) return;
  output[i] = p.line.slope * p.input[i] + p.line.shift + p.steps[1] + p.steps[2] + p.left_out +
              (p.mode == Mode::on ? 100 : 0) + taps[i % 4] + ns::bias + camera.focus * camera.width + 2 * table[i];
})"},
                    {"output.bin", raw_file<double>(32, answer)}}};
}

/// The image is 4 rows of 16, and each pixel holds its flat index.
Example textures_and_surfaces() {
  const auto sampled = [](int scalar) {
    const int pixel = scalar / 4;
    const int col = pixel % 16;
    const int right_clamped = col == 15 ? pixel : pixel + 1;
    const int right_wrapped = col == 15 ? pixel - 15 : pixel + 1;
    const int left_or_border = col == 0 ? 0 : pixel - 1;
    return std::array{(pixel + right_clamped) / 2.0, 1.0 * right_wrapped, 1.0 * left_or_border, pixel / 255.0}.at(
        scalar % 4);
  };
  return {.spec = R"json({
    "name": "views", "source": "kernel.cuh",
    "knobs": {"in_array": {"values": [false, true]}, "pad": {"values": [0, 8]}},
    "buffers": {
      "image": {"type": "float", "shape": [4, 16], "pitch": "16 + pad", "access": "read", "fill": {"expression": "i"}},
      "bytes": {"type": "uint8", "shape": [64], "access": "read", "fill": {"expression": "i"}},
      "sampled": {"type": "float4", "shape": [4, 16], "access": "write"},
      "painted": {"type": "int", "shape": [4, 16], "access": "write"},
      "doubled": {"type": "float", "shape": [4, 16], "access": "read_write", "fill": {"expression": "i"}}
    },
    "textures": {
      "smooth_rows": {"buffer": "image", "filter": "linear"},
      "smooth_array": {"buffer": "image", "memory": "array", "filter": "linear"},
      "wrapped": {"buffer": "image", "memory": "array", "address": "wrap", "normalized_coordinates": true},
      "bordered": {"buffer": "image", "memory": "array", "address": "border"},
      "fractions": {"buffer": "bytes", "normalized_values": true},
      "integers": {"buffer": "bytes"}
    },
    "surfaces": {"painted_surface": {"buffer": "painted"}, "doubled_surface": {"buffer": "doubled"}},
    "launches": [{"kernel": "sample", "block": [16, 4], "grid": [1], "args": [
      "sampled", "smooth_array if in_array else smooth_rows", "wrapped", "bordered", "fractions", "integers",
      "painted_surface", "doubled_surface"]}],
    "reference": {"files": {"sampled": "sampled.bin", "painted": "painted.bin", "doubled": "doubled.bin"}}
  })json",
          .files = {{"kernel.cuh", R"(using Texture = cudaTextureObject_t;
__global__ void sample(float4* sampled, Texture smooth, Texture wrapped, Texture bordered, Texture fractions,
                       Texture integers, cudaSurfaceObject_t painted, cudaSurfaceObject_t doubled) {
  const int x = threadIdx.x, y = threadIdx.y, i = 16 * y + x;
  sampled[i] = {tex2D<float>(smooth, x + 1.0f, y + 0.5f), tex2D<float>(wrapped, (x + 1.5f) / 16, (y + 0.5f) / 4),
                tex2D<float>(bordered, x - 0.5f, y + 0.5f), tex1Dfetch<float>(fractions, i)};
  surf2Dwrite(3 * int(tex1Dfetch<unsigned char>(integers, i)), painted, 4 * x, y);
  surf2Dwrite(2 * surf2Dread<float>(doubled, 4 * x, y), doubled, 4 * x, y);
})"},
                    {"sampled.bin", raw_file<float>(256, sampled)},
                    {"painted.bin", raw_file<int>(64, [](int i) { return 3 * i; })},
                    {"doubled.bin", raw_file<float>(64, [](int i) { return 2 * i; })}}};
}

Example doubling_in_place() {
  return {.spec = R"json({
    "name": "twice", "source": "kernel.cuh",
    "knobs": {"block": {"values": [32, 64, 128]}, "step": {"values": [1, 2]}},
    "buffers": {"x": {"type": "float", "shape": [1024], "strides": ["step"], "access": "read_write",
                      "fill": {"expression": "i - 500"}}},
    "launches": [{"kernel": "twice", "block": ["block"], "grid": ["1024 // block"], "args": ["x", "step"]}],
    "reference": {"files": {"x": "x.bin"}}
  })json",
          .files = {
              {"kernel.cuh",
               "__global__ void twice(float* x, int step) { x[step * (blockIdx.x * blockDim.x + threadIdx.x)] *= 2; }"},
              {"x.bin", raw_file<float>(1024, [](int i) { return 2 * (i - 500); })}}};
}

TEST_F(ArgumentExamples, Compile) {
  for (const auto make : {knobs_and_layouts, structs_and_constants, textures_and_surfaces, doubling_in_place}) {
    expect_compiles(make());
  }
}

TEST_F(GpuArguments, KnobsOfEachKindSetLayoutsOfEachKind) { expect_all_correct(knobs_and_layouts(), 8); }

TEST_F(GpuArguments, StructsAndConstantsArriveMemberByMember) { expect_all_correct(structs_and_constants(), 1); }

TEST_F(GpuArguments, TexturesSampleAndSurfacesHoldResults) { expect_all_correct(textures_and_surfaces(), 4); }

TEST_F(GpuArguments, DoublingInPlaceVerifiesForEveryConfiguration) { expect_all_correct(doubling_in_place(), 6); }

}  // namespace
}  // namespace rooftune::testing
