// A small valid spec that tests change one part of.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tuner/spec/planning.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune::testing {

constexpr std::string_view scale_spec = R"({
  "name": "scale",
  "source": "scale.cuh",
  "problems": [{"rows": 4, "cols": 10, "type": "float"}],
  "knobs": {"block": {"values": [8, 16]}, "pad": {"values": [0, 6]}},
  "buffers": {
    "input":  {"type": "{type}", "shape": ["rows", "cols"], "access": "read"},
    "output": {"type": "{type}", "shape": ["rows", "cols"], "access": "write"}
  },
  "launches": [{"kernel": "scale<Config>", "block": ["block"], "grid": [1], "args": ["output", "input"]}]
})";

/// A folder that has `scale.cuh` and `other.cuh`.
class SpecFolder : public ::testing::Test {
 protected:
  SpecFolder() {
    write_file(path("scale.cuh"), "");
    write_file(path("other.cuh"), "");
  }

  [[nodiscard]] Path path(std::string_view name) const { return std::filesystem::canonical(folder_.path()) / name; }

  const Spec& read_text(std::string_view text) {
    write_file(path("scale.json"), text);
    spec_ = read_spec(path("scale.json"));
    return spec_;
  }

  /// `changes` are the members of a JSON merge patch: objects are merged, lists replaced, and null removes a key.
  const Spec& read(const std::string& changes) {
    auto document = nlohmann::ordered_json::parse(scale_spec);
    document.merge_patch(nlohmann::ordered_json::parse("{" + changes + "}"));
    return read_text(document.dump());
  }

  /// The message of an InputError, less the spec's path, with which it must start.
  std::string error_in(const std::function<void()>& action) const {
    const std::string prefix = path("scale.json").string() + ": ";
    const std::string message = input_error_of(action);
    return message.starts_with(prefix) ? message.substr(prefix.size()) : "without the file: " + message;
  }

  std::string error_of(const std::string& changes) {
    return error_in([&] { read(changes); });
  }

  [[nodiscard]] Task task(std::size_t problem = 0) const {
    return {&spec_, spec_.problems.at(problem), example_profile().device};
  }

  /// The default configuration, with `settings`.
  [[nodiscard]] Assignment configuration(Assignment settings = {}) const {
    for (const Knob& knob : spec_.knobs) settings.emplace(knob.name, knob.values[knob.default_index]);
    return settings;
  }

  [[nodiscard]] Plan plan(const Assignment& settings = {}) const { return make_plan(task(), configuration(settings)); }
  [[nodiscard]] Workload workload(std::uint64_t seed = 1) const { return make_workload(task(), configuration(), seed); }

 private:
  TemporaryFolder folder_;
  Spec spec_;
};

}  // namespace rooftune::testing
