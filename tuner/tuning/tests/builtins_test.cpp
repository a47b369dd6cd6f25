// The kernels that ship with rooftune, through the real workers and NVRTC.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tuner/search/strategy.h"
#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"
#include "tuner/tuning/preflight.h"

namespace rooftune::testing {
namespace {

constexpr int random_configurations = 2;

class ShippedCode : public ::testing::Test {
 public:
  ShippedCode() { setenv("XDG_CACHE_HOME", shared_folder().c_str(), 1); }

  Compilers compilers{{}};
};

Device device_of(int compute_capability) {
  Device device = example_profile().device;
  device.compute_capability = compute_capability;
  if (compute_capability == 75) {
    device.max_threads_per_sm = 1024;
    device.max_shared_bytes = device.shared_bytes_per_sm = 65536;
  }
  return device;
}

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture parameters
class Builtin : public ShippedCode, public ::testing::WithParamInterface<std::string> {
 public:
  std::vector<Job> jobs_for(int compute_capability) {
    std::vector<Job> jobs;
    for (const Selection& selection : select_all({&catalog_.load(GetParam())}, {})) {
      jobs.emplace_back(selection, device_of(compute_capability));
    }
    return jobs;
  }

 private:
  Catalog catalog_;
};

TEST_P(Builtin, ItsDefaultsFillsReferenceAndRandomConfigurationsCompile) {
  const std::set<std::string> with_newer_features{"depth_partitions", "fir_convolve", "icp_system"};
  if (with_newer_features.contains(GetParam()) && compilers.version(CompilerKind::nvrtc) < "NVRTC 12.6") {
    GTEST_SKIP() << "this NVRTC may lack CUB or __maxnreg__";
  }
  for (const int compute_capability : {90, 75}) {
    const std::vector<Job> jobs = jobs_for(compute_capability);
    preflight(jobs, compilers);
    std::map<Compilers::Ticket, std::string> labels;
    const auto submit = [&](const Job& job, const Assignment& configuration) {
      labels[compilers.submit(job.build_for(configuration))] =
          formatted("sm_{} {} {}", compute_capability, job.task().problem.name, to_text(configuration));
    };
    for (const Job& job : jobs) submit(job, job.baseline());
    for (int seed = compute_capability; seed < compute_capability + random_configurations; ++seed) {
      const Job& job = jobs[seed % jobs.size()];
      submit(job, job.space().configuration(make_strategy(StrategyKind::random, job.space(), seed)->ask().value()));
    }
    for (const auto& [ticket, label] : labels) EXPECT_EQ(compilers.take(ticket).error, "") << label;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Builtin, ::testing::ValuesIn(builtin_names()),
                         [](const auto& instance) { return instance.param; });

TEST_F(ShippedCode, TheHarnessAndProbesCompile) {
  for (const int compute_capability : {90, 75}) {
    for (const char* file : {"harness/harness.cuh", "probes/probes.cuh"}) {
      const Build build{.sources = generated_sources(formatted("#include \"{}\"\n", file)),
                        .compute_capability = compute_capability};
      EXPECT_EQ(compilers.take(compilers.submit(build)).error, "") << file << " for sm_" << compute_capability;
    }
  }
}

}  // namespace
}  // namespace rooftune::testing
