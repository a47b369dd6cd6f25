#include "tuner/draft/init.h"

#include <gmock/gmock.h>

#include "tuner/support/json.h"
#include "tuner/support/tests/testing.h"
#include "tuner/tuning/job.h"

namespace rooftune::testing {
namespace {

using drafting::DraftedSpec;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Extents = std::array<std::int64_t, 3>;

class Init : public ::testing::Test {
 protected:
  [[nodiscard]] Path path(std::string_view name) const { return folder_.path() / name; }

  DraftedSpec draft(const std::string& code, const std::string& function = "", const Path& compile_commands = {}) {
    write_file(path("kernels.cu"), code);
    return drafting::draft_spec({path("kernels.cu"), function, compile_commands, folder_.path()}, compilers_);
  }

  /// The plan of the draft's default, with these fields and knobs changed. `init` has compiled it if there is no note.
  Plan plan_of(const DraftedSpec& drafted, const std::string& fields, const Assignment& knobs = {}) {
    EXPECT_THAT(drafted.notes, IsEmpty()) << drafted.text;
    write_file(path("kernels.json"), drafted.text);
    loaded_ = &catalog_.load(path("kernels.json"));
    const Job job(select_all({loaded_}, {fields}).front(), example_profile().device);
    Assignment configuration = job.baseline();
    for (const auto& [name, value] : knobs) configuration.at(name) = value;
    return job.build_for(configuration).plan;
  }

  [[nodiscard]] const Spec& spec() const { return loaded_->spec; }

 private:
  TemporaryFolder folder_;
  Compilers compilers_{{.jobs = 1}};
  Catalog catalog_;
  const LoadedSpec* loaded_ = nullptr;
};

/// Such as "x float 1000 read".
std::vector<std::string> buffers_of(const Plan& plan) {
  std::vector<std::string> texts;
  texts.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    texts.push_back(formatted("{} {} {} {}{}", buffer.name, to_text(buffer.type), logical_elements(buffer),
                              name_of(buffer.access), buffer.clear ? " clear" : ""));
  }
  return texts;
}

TEST_F(Init, TakesTypesFromTheCompilerThroughTypedefsBasesAndNestedStructs) {
  const Plan plan = plan_of(draft(R"(
    typedef double real;
    template <class T> using Input = const T* __restrict__;
    struct Sizes { long long count; };
    struct Job : Sizes { struct { float2 gain[2]; } pose; Input<uchar4> pixels; void method(); static int shared; };
    namespace outer::inner { namespace {
    __global__ void __launch_bounds__(128) shade(real* out, const Job job /* float* no */) {
      const int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < job.count) out[i] = job.pixels[i].x * job.pose.gain[1].y;
    }}})"),
                            "large,count=1000");
  EXPECT_THAT(buffers_of(plan), ElementsAre("out double 1000 write", "pixels uchar4 1000 read"));
  std::set<std::string> members;
  for (const Operand& operand : plan.launches.at(0).arguments.at(1)) members.insert(operand.member);
  EXPECT_THAT(members, ElementsAre(".count", ".pixels", ".pose.gain[0].x", ".pose.gain[0].y", ".pose.gain[1].x",
                                   ".pose.gain[1].y"));
  EXPECT_EQ(plan.launches[0].kernel, "outer::inner::shade");
  EXPECT_LE(plan.launches[0].block[0], 128);
}

TEST_F(Init, DraftsTheTutorialsTwoPassesForFloatAndHalf) {
  const Plan plan = plan_of(draft(read_file(installed_data() / "kernels/../docs/example/normalize.cuh")),
                            "large_half,rows=30,cols=1000", {{"Items", 4}, {"scale_rows_block", 64}, {"Threads", 128}});
  EXPECT_THAT(buffers_of(plan),
              ElementsAre("scales float 30 scratch", "input half 30000 read", "output half 30000 write"));
  EXPECT_EQ(plan.launches.at(0).kernel, "demo::measure_rows<half, 128>");
  EXPECT_EQ(plan.launches[0].block, (Extents{128, 1, 1}));
  EXPECT_EQ(plan.launches[0].grid, (Extents{30, 1, 1}));
  EXPECT_EQ(plan.launches.at(1).grid, (Extents{4, 30, 1}));
}

TEST_F(Init, GivesABlocksValuesToItsExtentsWhateverTheirNames) {
  const Plan plan = plan_of(draft(R"(
    struct Image { float* pixels; int w, h; };
    template <int TX, int TY> __global__ void brighten(Image image) {
      const int x = blockIdx.x * TX + threadIdx.x, y = blockIdx.y * TY + threadIdx.y;
      if (x < image.w && y < image.h) image.pixels[y * image.w + x] += 1;
    })"),
                            "large,w=64,h=16");
  EXPECT_EQ(plan.launches.at(0).block, (Extents{16, 8, 1}));
  EXPECT_EQ(plan.launches[0].grid, (Extents{4, 2, 1}));
  EXPECT_GT(spec().knobs.at(1).values.size(), 1);
}

TEST_F(Init, MakesKnobsOfIfndefMacrosAndCoversAnUnguardedTile) {
  const Plan plan = plan_of(draft(R"(
#ifndef TILE
#define TILE 32
#endif
#if !defined(BLOCK_ROWS)
#define BLOCK_ROWS 8
#endif
#if 0
__global__ void old(float* a) {
#endif
    extern "C" __global__ void copy(float* to, float* from, int width, int height) {
      const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
      for (int j = 0; j < TILE; j += BLOCK_ROWS) to[(y + j) * width + x] = from[(y + j) * width + x];
    })"),
                            "large,width=640,height=128", {{"TILE", 64}, {"BLOCK_ROWS", 4}});
  EXPECT_EQ(plan.macros.at("TILE"), "64");
  EXPECT_EQ(plan.launches.at(0).block, (Extents{64, 4, 1}));
  EXPECT_EQ(plan.launches[0].grid, (Extents{10, 2, 1}));
  EXPECT_THAT(buffers_of(plan), ElementsAre("to float 81920 write", "from float 81920 read"));
}

TEST_F(Init, SizesByNameWhatAHelperIndexesAndFlattensAGridThatTheKernelDoes) {
  const Plan plan = plan_of(draft(R"(
    __device__ int place(int pixel, int channels) { return pixel * channels + channels - 1; }
    __global__ void opaque(unsigned char* image, int width, int height, int channels) {
      const int pixel = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
      if (pixel < width * height) image[place(pixel, channels)] = 255;
    })"),
                            "large,width=100,height=10,channels=3", {{"block", 128}});
  EXPECT_THAT(buffers_of(plan), ElementsAre("image uint8 3000 write"));
  EXPECT_EQ(plan.launches.at(0).grid, (Extents{8, 1, 1}));
}

constexpr const char* reduction = R"(
  template <int Block>
  __global__ void partial_sums(const float* in, float* partial, int n) {
    const int i = blockIdx.x * (2 * Block) + threadIdx.x;
    if (i < n && threadIdx.x == 0) partial[blockIdx.x] = in[i];
  }
  __global__ void total(const float* partial, int count, float* sum) {
    for (int i = threadIdx.x; i < count; i += blockDim.x) atomicAdd(sum, partial[i]);
  })";

TEST_F(Init, GivesASecondPassTheCountOfTheFirstPassesBlocks) {
  const Plan plan = plan_of(draft(reduction), "large,n=1000", {{"Block", 64}});
  EXPECT_THAT(buffers_of(plan),
              ElementsAre("in float 1000 read", "partial float 8 scratch", "sum float 1 write clear"));
  EXPECT_EQ(plan.launches.at(1).arguments.at(1).at(0).value, Scalar(8));
  EXPECT_EQ(plan.launches[1].grid, (Extents{1, 1, 1}));
}

TEST_F(Init, FixesAKnobThatWouldChangeTheSizeOfAnOutput) {
  const Plan plan = plan_of(draft(reduction, "partial_sums"), "large,n=1025");
  EXPECT_THAT(buffers_of(plan), ElementsAre("in float 1025 read", "partial float 3 write"));
  EXPECT_EQ(spec().knobs.at(0).values.size(), 1);
}

TEST_F(Init, FindsTheKnobsOfAConfigTypeAndRenamesWhatTheSpecReserves) {
  const Plan plan = plan_of(draft(R"(
    template <class Config, class T>
    __global__ void mask(T* type, int sm_count) {
      const int i = blockIdx.x * Config::threads + threadIdx.x;
      if constexpr (Config::way == "shift") { if (i < sm_count) type[i] >>= 1; }
      if constexpr (Config::way == "divide") { if (i < sm_count) type[i] /= 2; }
    })"),
                            "large,sm_count_=1000", {{"way", "divide"}, {"threads", 128}});
  EXPECT_THAT(buffers_of(plan), ElementsAre("type_ int32 1000 read_write"));
  EXPECT_EQ(plan.launches.at(0).grid, (Extents{8, 1, 1}));
}

TEST_F(Init, TakesNvccForHostCodeAndTheBuildsIncludePathsAndDefinitions) {
  write_file(path("include/types.h"), "#include <vector>\nusing Real = REAL;\n");
  write_file(path("build/compile_commands.json"),
             Json::array({{{"directory", path("build")},
                           {"file", "../kernels.cu"},
                           {"command", "nvcc -I. -I../include -DREAL=double -c ../kernels.cu"}}})
                 .dump());
  const DraftedSpec drafted = draft(R"(#include <types.h>
    __global__ void twice(Real* x, int n) { if (blockIdx.x * 96 + threadIdx.x < n) x[blockIdx.x * 96 + threadIdx.x] *= 2; }
    int main() { std::vector<Real> x; twice<<<1, 96>>>(nullptr, 0); })",
                                    "", path("build/compile_commands.json"));
  std::filesystem::remove_all(path("build"));
  const Plan plan = plan_of(drafted, "large,n=100");
  EXPECT_EQ(spec().compiler, CompilerKind::nvcc);
  EXPECT_THAT(buffers_of(plan), ElementsAre("x double 100 read_write"));
  EXPECT_EQ(plan.launches.at(0).block, (Extents{96, 1, 1}));
}

TEST_F(Init, SaysWhatIsWrongWithASourceOrAName) {
  const auto error = [&](const std::string& code, const std::string& name) {
    return input_error_of([&] { draft(code, name); });
  };
  EXPECT_THAT(error("__global__ void declared(int);", ""), HasSubstr("defines no __global__ function"));
  EXPECT_THAT(error(reduction, "totl"), HasSubstr("did you mean \"total\""));
  EXPECT_THAT(error("__global__ void k(int*) {}\n__global__ void k(float*) {}", ""), HasSubstr("overloaded"));
}

}  // namespace
}  // namespace rooftune::testing
