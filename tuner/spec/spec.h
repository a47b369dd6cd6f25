// A spec as it was read: see docs/spec.md. The names of `let` are already inlined in every expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/profile.h"
#include "tuner/spec/expression.h"
#include "tuner/spec/plan.h"
#include "tuner/support/files.h"

namespace rooftune {

struct Problem {
  std::string name;  ///< an identifier, unique in its spec
  Assignment fields;
  std::vector<std::string> data;  ///< the data sets that apply; all, if empty
};

enum class Role : std::uint8_t { none, group_size, shared_layout, stride_padding, precompute };
constexpr auto enum_names(Role /*tag*/) {
  return std::array{"none", "group_size", "shared_layout", "stride_padding", "precompute"};
}

struct Knob {
  std::string name;
  Role role = Role::none;
  std::vector<Scalar> values;
  std::size_t default_index = 0;
  std::string macro;  ///< empty unless it is passed as one
};

struct LaunchSpec {
  std::string name;  ///< an identifier; launches that share one have conditions that exclude each other
  std::string field;
  std::vector<Expression> grid;
  std::vector<Expression> block;
  std::optional<Expression> shared_bytes;
  std::optional<Expression> when;
};

struct BufferSpec {
  std::string name;
  Access access = Access::read;
  std::vector<Expression> shape;
  std::vector<Expression> strides;  ///< one an extent, also for dense and pitched buffers; empty if there is `offset`
  std::optional<Expression> offset;
  Expression elements;  ///< to allocate
  std::optional<Expression> clear;
};

enum class Score : std::uint8_t { worst, mean };
constexpr auto enum_names(Score /*tag*/) { return std::array{"worst", "mean"}; }

struct Spec {
  Path path;          ///< absolute
  std::string label;  ///< the path as the user gave it, for messages
  std::string name;
  std::string description;
  Path source;  ///< absolute
  std::vector<Path> include_dirs;
  std::vector<std::string> flags;
  std::vector<Problem> problems;  ///< at least one
  std::vector<Knob> knobs;
  std::vector<Expression> conditions;  ///< `where`, and the knobs' `when`
  std::vector<BufferSpec> buffers;
  std::vector<LaunchSpec> setup;
  std::vector<LaunchSpec> launches;
  Score score = Score::worst;
  std::optional<double> timeout_seconds;
};

/// Whether the right answer comes from reference launches or files, and not from the default configuration.
bool has_reference(const Spec& spec);

/// Reads and checks a spec. Throws an InputError with the file, the field and the likely fix.
Spec read_spec(const Path& path);

/// The device facts that expressions see, by name. Each is also the name of a member of Device.
Assignment device_facts(const Device& device);

}  // namespace rooftune
