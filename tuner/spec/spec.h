// A spec as it was read: see docs/spec.md. The names of `let` are already inlined in every expression.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/profile.h"
#include "models/roofline.h"
#include "tuner/spec/expression.h"
#include "tuner/spec/plan.h"
#include "tuner/spec/text_template.h"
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
  std::optional<Expression> when;
};

/// One scalar of an argument or constant. The name of a buffer or view is already replaced by that name as a string.
struct OperandSpec {
  std::string member;  ///< as in Operand
  Expression value;
  std::optional<ScalarType> declared_type;  ///< as in Operand
};

using ArgumentSpec = std::vector<OperandSpec>;

struct LaunchSpec {
  std::string name;  ///< an identifier; launches that share one have conditions that exclude each other
  std::string field;
  std::vector<Expression> grid;
  std::vector<Expression> block;
  std::optional<Expression> shared_bytes;
  std::optional<Expression> when;
  TextTemplate kernel;
  std::vector<ArgumentSpec> arguments;
};

struct FillSpec {
  FillKind kind = FillKind::uniform;
  std::vector<Expression> parameters;  ///< as in Fill; empty for the defaults
  Expression element;                  ///< for an expression
  TextTemplate file;
  LaunchSpec launch;
  Path source;  ///< the launch's; absolute
};

struct BufferSpec {
  std::string name;
  Access access = Access::read;
  std::vector<Expression> shape;
  std::vector<Expression> strides;  ///< one an extent, also for dense and pitched buffers; empty if there is `offset`
  std::optional<Expression> offset;
  Expression elements;  ///< to allocate
  std::optional<Expression> clear;
  TextTemplate type;
  FillSpec fill;                            ///< for an input, or if `may_read_fill`
  std::optional<Expression> initial_value;  ///< scratch only
  std::optional<Expression> relative_tolerance;
  std::optional<Expression> absolute_tolerance;
  /// A `write` buffer that the kernel may add into, for all that the file says. Plans have it as `read_write`, and
  /// start it from poison unless the default configuration turns out to need the fill.
  bool may_read_fill = false;
};

struct ConstantSpec {
  std::string symbol;
  ArgumentSpec value;
};

struct DataSetSpec {
  std::string name;
  std::map<std::string, FillSpec> fills;  ///< by buffer: those that it replaces
};

/// Has launches or expected values, or neither if the spec has no reference.
struct ReferenceSpec {
  Path source;  ///< absolute; the spec's unless it has its own
  std::vector<LaunchSpec> launches;
  std::vector<std::string> clear;
  std::map<std::string, FillSpec> expected;  ///< by output
};

struct WorkSpec {
  double Work::* quantity = nullptr;
  Expression amount;
};

constexpr bool is_input(Access access) { return access == Access::read || access == Access::read_write; }
constexpr bool is_output(Access access) { return access == Access::write || access == Access::read_write; }

enum class Score : std::uint8_t { worst, mean };
constexpr auto enum_names(Score /*tag*/) { return std::array{"worst", "mean"}; }

/// The limits that a T1 file sets on a search. They apply if the command line sets none.
struct Budget {
  std::optional<std::uint64_t> trials;
  std::optional<double> share_of_space;  ///< of the valid configurations
  std::optional<double> seconds;
};

struct Spec {
  Path path;           ///< absolute
  std::string label;   ///< the path as the user gave it, for messages
  std::string digest;  ///< of its text and that of the files it includes, whatever their line ends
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
  std::vector<std::string> field_names;  ///< of every problem, in the first one's order
  std::vector<std::string> varying;      ///< fields, other than sizes, across which a winner may be carried
  std::map<std::string, TextTemplate> defines;
  std::vector<View> views;
  std::vector<ConstantSpec> constants;
  std::vector<DataSetSpec> data;
  std::optional<Expression> setup_reuse;
  ReferenceSpec reference;
  std::vector<WorkSpec> work;
  CompilerKind compiler = CompilerKind::nvrtc;
  Path compile_commands;                 ///< the database that was read, if any; absolute
  std::vector<Path> build_include_dirs;  ///< those of `compile_commands`, searched after `include_dirs`
  std::string prologue;                  ///< code that comes before the source
  Budget budget;
  bool is_t1 = false;
  std::vector<std::string> notes;  ///< on what was made of a file's flaws
  std::string obstacle;            ///< why a T1 file cannot run, if so; then only its space and budget are complete
};

/// Whether the right answer comes from reference launches or expected values, and not from the default configuration.
bool has_reference(const Spec& spec);

/// The index of a value among a knob's. Failing an exact match, the first that is equal as a number: files and users
/// write 1, 1.0 and True alike.
std::optional<std::uint32_t> value_index(const Knob& knob, const Scalar& value);

/// Reads and checks a spec or a T1 file. Throws an InputError with the file, the field and the likely fix.
Spec read_spec(const Path& path);

/// The device facts that expressions see, by name. Each is also the name of a member of Device.
Assignment device_facts(const Device& device);

}  // namespace rooftune
