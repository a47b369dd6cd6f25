// A spec while it is being drafted. Its terms use the spec's names.
#pragma once

#include "tuner/draft/naming.h"
#include "tuner/draft/term.h"
#include "tuner/spec/compiler_options.h"
#include "tuner/spec/spec_names.h"
#include "tuner/support/files.h"
#include "tuner/support/json.h"

namespace rooftune::drafting {

using reader::NameKind;

struct DraftKnob {
  std::string name;
  KnobValues choice;  ///< the default first
  std::string macro;
  std::string guess;
  bool is_arbitrary = false;  ///< neither its name nor the source suggests a value
};

struct DraftBuffer {
  std::string name;
  std::string type;
  bool is_floating = false;
  std::vector<Term> shape;
  bool is_shape_known = false;  ///< from subscripts or a declaration
  bool needs_data = false;      ///< its first use may read it
  bool is_written = false;
  bool is_accumulated = false;  ///< by atomics, from zero
  bool is_consumed = false;     ///< its last use only reads it
};

struct DraftLaunch {
  std::string kernel;
  std::vector<Term> block;
  std::vector<std::string> grid;
  std::string shared_bytes;
  Json arguments;
  std::vector<std::string> guesses;
};

struct Draft {
  std::string name;
  Path source;
  CompilerOptions options;
  CompilerKind compiler = CompilerKind::nvrtc;
  std::vector<std::string> notes;  ///< on what is left out or does not work

  std::vector<std::string> types;  ///< the values of the field `type`; none if no kernel takes one
  std::vector<std::string> sizes;  ///< fields that all get the same large value
  Assignment small_fields;
  int work_rank = 1;  ///< the time grows as a size to this power
  std::vector<DraftKnob> knobs;
  std::set<std::string> conditions;
  std::vector<DraftBuffer> buffers;
  std::map<std::string, Json> textures;
  std::map<std::string, Json> surfaces;
  std::map<std::string, Json> constants;
  std::vector<DraftLaunch> launches;

  /// The spec's name for a thing: `wanted`, unless that is reserved or belongs to another kind of thing.
  std::string claim(std::string wanted, NameKind kind);

  /// Returns its name in the spec. If there is a knob of that name, the two are one.
  std::string add_knob(DraftKnob knob);

  [[nodiscard]] bool has_knob(const Term& term) const;

  std::map<std::string, NameKind> kinds{{"type", NameKind::let}};
};

/// The value that stands for any size while terms are compared.
inline constexpr double typical_size = 4096;

/// As an expression of the spec. A quotient is rounded up.
std::string expression_of(const Term& term);

Term product_of(const std::vector<Term>& terms);

Access access_of(const DraftBuffer& buffer);

/// Only scratch may change size with a knob, so a knob that sizes another buffer keeps its default.
void pin_knobs_that_size_outputs(Draft& draft);

/// A build may define a macro that is now a knob.
void drop_flags_that_set_knobs(Draft& draft);

/// The spec, with paths that are relative to `folder`.
std::string spec_text(const Draft& draft, const Path& folder);

}  // namespace rooftune::drafting
