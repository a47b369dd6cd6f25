// Builds of a few lines of CUDA with the real NVRTC.
#pragma once

#include <gmock/gmock.h>

#include "tuner/compile/build.h"
#include "tuner/spec/planning.h"
#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune::testing {

/// One launch, in a spec that has the float buffer `output` and the int buffer `counts`.
inline Example launch_of(const std::string& source, const std::string& kernel, const std::string& arguments) {
  return {.spec = formatted(R"({{"name": "example", "source": "kernel.cuh",
                                "buffers": {{"output": {{"type": "float", "shape": [8], "access": "write"}},
                                             "counts": {{"type": "int", "shape": [8], "access": "read"}}}},
                                "launches": [{{"kernel": "{}", "block": 8, "grid": 1, "args": [{}]}}]}})",
                            kernel, arguments),
          .files = {{"kernel.cuh", source}}};
}

class Compiling : public ::testing::Test {
 protected:
  [[nodiscard]] Path path(std::string_view name) const { return folder_.path() / name; }

  [[nodiscard]] Build request(const Example& example, const Assignment& configuration = {}) const {
    const Spec spec = read_spec(write_example(folder_.path(), example));
    return {.sources = load_sources(spec.source, spec.include_dirs),
            .plan = make_plan({&spec, spec.problems.front(), example_profile().device}, configuration),
            .flags = spec.flags,
            .compute_capability = 90};
  }

  [[nodiscard]] Built build(const Example& example, const Assignment& configuration = {}) const {
    return build_plan(request(example, configuration), BinaryCache(path("cache")));
  }

  /// Throws the compiler's error if there is one.
  [[nodiscard]] Executable executable(const Example& example, const Assignment& configuration = {}) const {
    Built built = build(example, configuration);
    if (!built.executable) throw std::runtime_error(built.error + "\n" + built.log);
    return std::move(*built.executable);
  }

  /// The error of a build that must blame the spec.
  [[nodiscard]] std::string fault_of(const Example& example) const {
    const Built built = build(example);
    EXPECT_TRUE(built.spec_at_fault) << example.spec << built.log;
    return built.error;
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace rooftune::testing
