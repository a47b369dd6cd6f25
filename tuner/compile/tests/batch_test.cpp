#include "tuner/compile/tests/compiling.h"

namespace rooftune::testing {
namespace {

using ::testing::HasSubstr;

class Batching : public Compiling {
 protected:
  /// Sizes 1 to 4 of a kernel with this body.
  BuiltBatch build_four(const std::string& body, const std::string& prefix = "") {
    example_ =
        with(launch_of(formatted("{}\ntemplate <class Config> __global__ void work(float* x) {{ {} }}", prefix, body),
                       "work<Config>", R"("output")"),
             R"("knobs": {"size": {"values": [1, 2, 3, 4]}})");
    return build_sizes("");
  }

  /// The same with `size` as a macro, as a search would ask for them.
  BuiltBatch build_four_macros(const std::string& source, const std::string& header = "") {
    example_ =
        with(launch_of(source, "work", R"("output")"), R"("knobs": {"size": {"values": [1, 2, 3, 4], "macro": true}})");
    example_.files["helper.cuh"] = header;
    return build_sizes(path("precompiled"));
  }

  BuiltBatch build_sizes(const std::string& precompiled_folder) {
    Batch batch{.common = request(example_, {{"size", 1}})};
    batch.common.precompiled_folder = precompiled_folder;
    for (const int size : {1, 2, 3, 4}) batch.plans.push_back(request(example_, {{"size", size}}).plan);
    return build_batch(batch, BinaryCache(path("cache")));
  }

  [[nodiscard]] Built build_again(int size, const char* cache) const {
    return build_plan(request(example_, {{"size", size}}), BinaryCache(path(cache)));
  }

  void expect_as_if_alone(const BuiltBatch& batch) const {
    for (int size = 1; const Built& member : batch.members) {
      EXPECT_EQ(member.executable.value().code_digest, build_again(size, "alone").executable.value().code_digest)
          << size;
      ++size;
    }
  }

 private:
  Example example_;
};

TEST_F(Batching, EachMemberHasTheCodeOfItsOwnBuildAndIsCachedAsThat) {
  const BuiltBatch batch = build_four(
      "__shared__ float staged[8 * Config::size]; staged[threadIdx.x] = x[0] * scale[threadIdx.x]; __syncthreads(); "
      "x[threadIdx.x] = staged[threadIdx.x ^ 1] / x[1];",
      "__constant__ float scale[8];");
  EXPECT_EQ(batch.compiled_alone, 0);
  expect_as_if_alone(batch);
  const Built third = build_again(3, "cache");
  EXPECT_EQ(third.compile_seconds, 0);
  EXPECT_EQ(third.executable.value().launches.front().resources.shared_bytes, sizeof(float) * 8 * 3);
}

TEST_F(Batching, OnlyAVariableThatTheCodeRefersToCanKeepState) {
  const auto has_variables = [&](const char* body) {
    return build_four(body, "__device__ int calls;").members.front().executable.value().has_variables;
  };
  EXPECT_FALSE(has_variables("*x = Config::size;"));
  EXPECT_TRUE(has_variables("*x = calls++;"));
}

TEST_F(Batching, OneBadInstantiationFailsAlone) {
  const BuiltBatch batch = build_four(R"(static_assert(Config::size != 3, "three"); *x = Config::size;)");
  EXPECT_THAT(batch.members.at(2).error, HasSubstr("three"));
  for (const int index : {0, 1, 3}) EXPECT_EQ(batch.members.at(index).error, "");
}

TEST_F(Batching, MembersThatShareAFunctionOrAVariableAreCompiledAlone) {
  EXPECT_EQ(build_four("*x = scaled(*x, Config::size);",
                       "__noinline__ __device__ float scaled(float x, int n) { return x * n; }")
                .compiled_alone,
            4);
  EXPECT_EQ(build_four("*x = calls++ * Config::size;", "__device__ int calls;").compiled_alone, 4);
}

TEST_F(Batching, DynamicSharedMemoryInOneMemberLeavesTheOthersAsTheyAre) {
  expect_as_if_alone(
      build_four("*x = Config::size > 2 ? staged[threadIdx.x] : Config::size;", "extern __shared__ float staged[];"));
}

TEST_F(Batching, MembersWithOtherMacrosHaveTheCodeOfTheirOwnBuilds) {
  const BuiltBatch batch = build_four_macros(R"(#include "helper.cuh"
#include "helper.cuh"
#if size == 1
#define FIRST
#endif
extern "C" __global__ void work(float* x) {
#ifdef FIRST
  x[1] = 0;
#endif
  *x = scaled(*x);
})",
                                             "#pragma once\n__device__ float scaled(float x) { return x * size; }");
  EXPECT_EQ(batch.compiled_alone, 0);
  expect_as_if_alone(batch);
  EXPECT_EQ(build_sizes(path("precompiled")).members.at(2).compile_seconds, 0);
  EXPECT_GT(build_again(3, "cache").compile_seconds, 0) << "a build on its own takes no copy";
}

TEST_F(Batching, ACopysFunctionOverloadsCudasOfTheSameName) {
  const BuiltBatch batch = build_four_macros(
      "__device__ int max(short a, short b) { return a + b; }\n"
      "__global__ void work(float* x) { *x = size == 2 ? max(x[0], x[1]) : size; }");
  EXPECT_EQ(batch.compiled_alone, 0);
  expect_as_if_alone(batch);
}

TEST_F(Batching, ASourceThatWouldChangeInANamespaceOrChangeTheNextCopyIsCompiledAlone) {
  for (const char* source :
       {"#if size == 1\n#undef __CUDACC_VER_MAJOR__\n#define __CUDACC_VER_MAJOR__ 1\n#endif\n"
        "__global__ void work(float* x) { *x = size == 2 ? __CUDACC_VER_MAJOR__ : size; }",
        "__device__ float one() { return 1; }\n__global__ void work(float* x) { *x = ::one() * size; }",
        "__constant__ float scale[8];\n__global__ void work(float* x) { *x = scale[size]; }"}) {
    const BuiltBatch batch = build_four_macros(source);
    EXPECT_EQ(batch.compiled_alone, 4) << source;
    expect_as_if_alone(batch);
  }
}

}  // namespace
}  // namespace rooftune::testing
