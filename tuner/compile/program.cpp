#include "tuner/compile/program.h"

#include <algorithm>
#include <regex>

#include "tuner/compile/global_names.h"
#include "tuner/compile/leading_includes.h"
#include "tuner/compile/repeatable.h"
#include "tuner/protocol/macros_in_use.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

std::string config_namespace(std::size_t member) {
  return member == 0 ? "rooftune" : formatted("rooftune::member_{}", member);
}

/// `ns::Config`, `Config<...>` and `Config::x` are the user's own.
std::string qualify_config(const std::string& kernel, std::size_t member) {
  static const std::regex config(R"((^|[^:\w])Config\b(?!\s*(<|::)))");
  return std::regex_replace(kernel, config, formatted("$1::{}::Config", config_namespace(member)));
}

std::string config_definition(const Assignment& knobs, std::size_t member) {
  return formatted("#line 1 \"{}knobs\"\nnamespace {} {{ struct Config {{\n{}}}; }}\n", spec_file_prefix,
                   config_namespace(member), config_members(knobs));
}

/// Writes the slots table, and the aliases that it needs, with every line attributed to its field of the spec.
class SlotWriter {
 public:
  explicit SlotWriter(std::size_t member) : member_(member) {}

  void add_launch(const Launch& launch, const std::string& kernel) {
    const std::string signature =
        alias(formatted("::rooftune::harness::Signature<decltype(&{})>", kernel), launch.field + ".kernel");
    slots_ += formatted("{{{}::parameter_count}},\n", signature);
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
      add_value(formatted("{}::Parameter<{}>", signature, index), launch.arguments[index],
                formatted("{}[{}]", arguments_field(launch), index));
    }
  }

  void add_value(const std::string& type, const Argument& value, const std::string& field) {
    const std::string name = alias(type, field);
    slots_ += formatted("::rooftune::harness::slot_of<{}>(0),\n", name);
    for (const Operand& operand : value) {
      if (operand.member.empty()) continue;
      const std::string member = formatted("(*({}*)0){}", name, operand.member);
      check_indices(member, field + operand.member);
      slots_ += line_for(field + operand.member) +
                formatted("::rooftune::harness::slot_of<decltype({0})>(__INTADDR__(&{0})),\n", member);
    }
  }

  [[nodiscard]] std::string text() const {
    // The last slot keeps the table from being all zeros, which would not be stored.
    return formatted("{}extern \"C\" {{ __device__ ::rooftune::harness::Slot {}[] = {{\n{}{{-1}} }}; }}\n", aliases_,
                     slots_symbol(member_), slots_);
  }

 private:
  static std::string line_for(const std::string& field) {
    return formatted("#line 1 {}\n", string_literal(std::string(spec_file_prefix) + field));
  }

  void check_indices(const std::string& member, const std::string& field) {
    for (std::size_t bracket = member.find('['); bracket != std::string::npos;
         bracket = member.find('[', bracket + 1)) {
      aliases_ += line_for(field) +
                  formatted("static_assert(sizeof({0}) > {1} * sizeof({0}[0]), \"is past the end of its array\");\n",
                            member.substr(0, bracket), std::stoll(member.substr(bracket + 1)));
    }
  }

  std::string alias(const std::string& type, const std::string& field) {
    std::string name = formatted("rooftune_type_{}_{}", member_, alias_count_++);
    aliases_ += line_for(field) + formatted("using {} = {};\n", name, type);
    return name;
  }

  std::size_t member_;
  std::string aliases_;
  std::string slots_;
  int alias_count_ = 0;
};

std::vector<std::string> options_for(const Build& build) {
  std::vector<std::string> options = build.flags;
  const auto sets_standard = [](const std::string& flag) {
    return flag.starts_with("-std") || flag.starts_with("--std");
  };
  if (std::ranges::none_of(options, sets_standard)) options.emplace_back("-std=c++17");
  options.push_back(formatted("-arch={}_{}", build.with_probes ? "compute" : "sm", build.compute_capability));
  if (build.with_probes) options.emplace_back("-lineinfo");
  return options;
}

using Macros = std::map<std::string, std::string>;

/// The toolkit's headers that can come before the macros.
std::string includes_before(const Macros& macros, const Build& build) {
  // Through a flag such as -DSETTING=knob, a header could test a macro that it does not name.
  const std::string flags = join(build.flags, " ");
  std::set<std::string_view> in_flags;
  collect_identifiers(flags, in_flags);
  if (std::ranges::any_of(macros, [&](const auto& macro) { return in_flags.contains(macro.first); })) return "";
  return leading_includes(build.sources, names_in(macros));
}

/// The digest in a header's name keeps a precompiled header from outliving the text that it was made from.
std::string entry_header(const Sources& sources) { return sources.digest + ".h"; }

/// Up to the user's source. A precompiled header ends before the macros, so that it serves all their values.
Program opening(const Build& build, const Macros& macros) {
  static const Sources prelude =
      generated_sources("#include \"common/choice.h\"\n#include \"harness/signature.cuh\"\n");
  Program program{.text = formatted("#include \"{}\"\n", prelude.entry),
                  .headers = build.sources.files,
                  .options = options_for(build),
                  .stops_at_ptx = build.with_probes,
                  .compiler = build.compiler};
  for (const auto& [name, text] : prelude.files) program.headers.emplace(name, text);
  program.headers[entry_header(build.sources)] = formatted("#include \"{}\"\n", build.sources.entry);
  if (macros.empty()) return program;
  program.text += includes_before(macros, build);
  if (build.compiler == CompilerKind::nvrtc) program.text += "#pragma nv_hdrstop\n";
  return program;
}

std::string source_under(const Macros& macros, const Sources& sources) {
  std::string text;
  for (const auto& [name, value] : macros) text += formatted("#define {} {}\n", name, value);
  return text + formatted("#include \"{}\"\n", entry_header(sources));
}

Plan within(const std::string& scope, Plan plan) {
  for (auto* launches : {&plan.setup, &plan.launches}) {
    for (Launch& launch : *launches) launch.kernel = formatted("{}::{}", scope, launch.kernel);
  }
  for (Constant& constant : plan.constants) constant.symbol = formatted("{}::{}", scope, constant.symbol);
  return plan;
}

void add_member(Program& program, const Plan& plan, const std::set<std::string_view>& identifiers, std::size_t member) {
  SlotWriter slots(member);
  bool uses_config = false;
  for (const Launch& launch : all_launches(plan)) {
    program.names.push_back(qualify_config(launch.kernel, member));
    uses_config = uses_config || program.names.back() != launch.kernel;
    slots.add_launch(launch, program.names.back());
  }
  for (const Constant& constant : plan.constants) {
    program.names.push_back("&" + constant.symbol);
    slots.add_value(formatted("decltype({})", constant.symbol), constant.value, "constants." + constant.symbol);
  }
  if (uses_config) program.text += config_definition(named_knobs(plan, identifiers), member);
  program.text += slots.text();
}

}  // namespace

std::string slots_symbol(std::size_t member) {
  return member == 0 ? "rooftune_slots" : formatted("rooftune_{}_slots", member);
}

Program make_program(const Build& build) { return make_program(std::span(&build, 1)); }

Program make_program(std::span<const Build> batch) {
  const Build& first = batch.front();
  const std::set<std::string_view> identifiers = identifiers_in(first.sources);
  const Macros macros = macros_in_use(first.plan, first, identifiers);
  Program program = opening(first, macros);
  program.text += source_under(macros, first.sources);
  for (std::size_t member = 0; member < batch.size(); ++member)
    add_member(program, batch[member].plan, identifiers, member);
  return program;
}

std::optional<Program> make_repeating_program(std::span<const Build> batch) {
  const Build& first = batch.front();
  const std::set<std::string_view> identifiers = identifiers_in(first.sources);
  const Macros first_macros = macros_in_use(first.plan, first, identifiers);
  std::optional<Repeatable> source = make_repeatable(first.sources, includes_before(first_macros, first));
  if (!source) return std::nullopt;
  Program program = opening(first, first_macros);
  const std::string& globals = using_global_names(program, first);
  for (const auto& [name, text] : source->files) program.headers[name] = text;
  for (std::size_t member = 0; member < batch.size(); ++member) {
    const Macros macros = macros_in_use(batch[member].plan, first, identifiers);
    for (const auto& [name, value] : macros) source->macros.insert(name);
    const std::string scope = formatted("rooftune_copy_{}", member);
    program.text += enclose(globals + source_under(macros, first.sources), scope, *source);
    add_member(program, within(scope, batch[member].plan), identifiers, member);
  }
  return program;
}

}  // namespace rooftune
