#include "tuner/output/header_dispatch.h"

#include <algorithm>

#include "tuner/spec/field_roles.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr const char* dispatch_code = R"(struct DispatchRules {{
  static constexpr bool same_code({0}) {{
    return {1};
  }}

  static constexpr bool same_problem({0}) {{
    return {2};
  }}

  static constexpr ::rooftune::dispatching::Distance distance(
      {0}) {{
    return ::rooftune::dispatching::Distance{{}}{3};
  }}

  template <class Config>
  static constexpr bool has_default_layout(
      [[maybe_unused]] const Problem& problem, [[maybe_unused]] const ::rooftune::DeviceFacts& device) {{
    return {4};
  }}

  // The conditions that name no knob.
  [[gnu::flatten]] static constexpr bool is_possible(
      [[maybe_unused]] const Problem& problem, [[maybe_unused]] const ::rooftune::DeviceFacts& device) {{
{9}  }}

  // Only when all of it is inlined do the knobs and Python's kinds fold away.
  template <class Config>
  [[gnu::flatten]] static constexpr bool suits(
      const Problem& problem, const ::rooftune::DeviceFacts& device, bool any_layout) {{
    return is_valid<Config>(problem, device) && (any_layout || has_default_layout<Config>(problem, device));
  }}

  template <class Tuning, class Config = typename Tuning::Config>
  [[gnu::flatten]] static constexpr bool launches(
      [[maybe_unused]] const Problem& problem, [[maybe_unused]] const ::rooftune::DeviceFacts& device) {{
    return {5};
  }}
}};

using Winners = {6};
using Defaults = {7};
using DispatchTable = ::rooftune::dispatching::Table<DispatchRules, Winners, Defaults{8}>;

// Calls `visit` with the struct that suits the GPU and the problem best, unless none does.
template <class Visit>
constexpr ::rooftune::Match dispatch(
    const ::rooftune::Gpu& gpu, const Problem& problem, Visit&& visit, ::rooftune::DispatchOptions options = {{}}) {{
  using Request = ::rooftune::dispatching::Request<Problem{10}>;
  return ::rooftune::dispatching::visit_best(DispatchTable{{}}, Request{{gpu, problem, options}}, visit);
}}

// Calls `visit(tuning, can_run)` with every struct that `dispatch` knows, for tests and warm-ups.
template <class Visit>
constexpr void for_each_tuning(const ::rooftune::DeviceFacts& device, const Problem& problem, Visit&& visit) {{
  ::rooftune::dispatching::visit_each<DispatchRules>(Winners{{}}, device, problem, visit);
  ::rooftune::dispatching::visit_each<DispatchRules>(Defaults{{}}, device, problem, visit);
}}

)";

std::string all_of(const std::vector<std::string>& tests) {
  return tests.empty() ? "true" : join(tests, " &&\n           ");
}

template <class Fields>
std::string same_fields(const Fields& fields) {
  std::vector<std::string> tests;
  tests.reserve(fields.size());
  for (const std::string& field : fields) tests.push_back(formatted("asked.{0} == tuned.{0}", field_member(field)));
  return all_of(tests);
}

std::string size_ratios(const Spec& spec) {
  std::string calls;
  for (const std::string& field : size_fields(spec)) {
    calls += formatted("\n        .with(asked.{0}, tuned.{0})", field_member(field));
  }
  return calls;
}

std::vector<std::string> same_layout_knobs(const Spec& spec, const BufferSpec& buffer) {
  std::set<std::string> names = buffer.elements.names();
  for (const Expression& stride : buffer.strides) names.merge(stride.names());
  if (buffer.offset) names.merge(buffer.offset->names());
  std::vector<std::string> tests;
  for (const Knob& knob : spec.knobs) {
    if (names.contains(knob.name)) tests.push_back(formatted("Config::{0} == Default::{0}", knob.name));
  }
  return tests;
}

std::vector<std::string> same_strides(const BufferSpec& buffer) {
  std::vector<std::string> tests{
      formatted("{0}_elements<Config>(problem, device) == {0}_elements<Default>(problem, device)", buffer.name)};
  for (std::size_t extent = 0; extent < buffer.strides.size(); ++extent) {
    tests.push_back(formatted("{0}_stride<Config>(problem, device, {1}) == {0}_stride<Default>(problem, device, {1})",
                              buffer.name, extent));
  }
  return tests;
}

/// Other knob values can give the same strides at some sizes. Offsets cannot be compared, so they need the same values.
std::string same_layout(const Spec& spec, const Functions& functions) {
  std::vector<std::string> tests;
  for (const BufferSpec& buffer : spec.buffers) {
    const std::vector<std::string> knobs = same_layout_knobs(spec, buffer);
    if (buffer.access == Access::scratch || knobs.empty()) continue;
    const bool has_strides =
        functions.names.contains(buffer.name + "_stride") && functions.names.contains(buffer.name + "_elements");
    tests.push_back(has_strides ? formatted("(({}) ||\n           ({}))", all_of(knobs), all_of(same_strides(buffer)))
                                : all_of(knobs));
  }
  return all_of(tests);
}

std::string can_launch_all(const Functions& functions) {
  std::vector<std::string> tests;
  for (const std::string& name : functions.names) {
    if (!name.ends_with("_launch")) continue;
    tests.push_back(
        formatted("::rooftune::dispatching::can_launch({0}<Config>(problem, device), device,\n"
                  "               {0}<Config>(Tuning::problem, device).enabled, Tuning::footprint)",
                  name));
  }
  return all_of(tests);
}

std::string group_of(const std::vector<std::string>& structs) {
  return formatted("::rooftune::dispatching::Group<\n    {}>", join(structs, ",\n    "));
}

bool is_macro(const Knob& knob, const Spec& spec) {
  const auto reads_it = [&](const auto& define) { return define.second.names().contains(knob.name); };
  return !knob.macro.empty() || std::ranges::any_of(spec.defines, reads_it);
}

}  // namespace

std::string dispatch_obstacle(const Spec& spec, const Functions& functions) {
  if (spec.launches.empty()) return "its launches are not known";
  if (!functions.names.contains("is_valid")) return "it needs is_valid";
  for (const Knob& knob : spec.knobs) {
    if (is_macro(knob, spec)) return formatted("the knob {} reaches the code as a macro", knob.name);
  }
  return "";
}

std::string dispatch_text(const Spec& spec, const Candidates& candidates, const Functions& functions) {
  std::vector<std::string> winners;
  std::string configs;
  for (const std::string& config : candidates.configs) configs += ",\n      " + config;
  std::string models;
  for (const auto& [device, structs] : candidates.winners_by_device) {
    winners.insert(winners.end(), structs.begin(), structs.end());
    models += ", " + group_of(structs);
  }
  return formatted(dispatch_code, "[[maybe_unused]] const Problem& asked, [[maybe_unused]] const Problem& tuned",
                   same_fields(fixed_fields(spec)), same_fields(names_in(spec.problems.front().fields)),
                   size_ratios(spec), same_layout(spec, functions), can_launch_all(functions), group_of(winners),
                   group_of(candidates.defaults), models, possibility_body(spec), configs);
}

}  // namespace rooftune
