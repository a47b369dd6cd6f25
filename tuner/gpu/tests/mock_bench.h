// A bench on the mock driver, and requests for it.
#pragma once

#include <gmock/gmock.h>

#include "tuner/gpu/devices.h"
#include "tuner/gpu/measure.h"
#include "tuner/gpu/tests/mock_driver.h"

namespace rooftune::testing {

inline Buffer bytes_buffer(const std::string& name, Access access, std::int64_t bytes) {
  return {.name = name,
          .type = {.scalar = ScalarType::uint8},
          .shape = {bytes},
          .access = access,
          .layout = {.strides = {1}, .elements = bytes}};
}

/// One input, and nothing to check.
inline Prepare workload_of(std::int64_t input_bytes) {
  return {.workload = {.buffers = {bytes_buffer("input", Access::read, input_bytes)},
                       .data = {{.inputs = {{.buffer = "input"}}}}}};
}

/// A pipeline whose launches take these times.
inline Measure pipeline_of(const std::vector<int>& microseconds, std::vector<Buffer> buffers = {}) {
  Measure request{.executable = {.plan = {.buffers = std::move(buffers)}}};
  for (const int blocks : microseconds) {
    request.executable.plan.launches.push_back({.grid = {blocks, 1, 1}});
    request.executable.launches.emplace_back();
  }
  return request;
}

struct MockBench : ::testing::Test {
  MockBench() { prepare(workload_of(1000), bench); }

  MockDriver& mock = mock_driver() = {};
  Bench bench{Blob{}, list_devices().cards.front().device};
};

}  // namespace rooftune::testing
