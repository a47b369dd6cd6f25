#include "tuner/draft/pass.h"

#include <algorithm>

namespace rooftune::drafting {
namespace {

/// A narrower integer could not hold a size.
constexpr int least_size_bytes = 4;

void add_constant(const std::string& spelling, const Outline& outline, Pass& pass, int depth = 0) {
  constexpr int deepest = 8;
  Scope& scope = pass.body.scope;
  const auto constant = outline.constants.find(last_name(spelling));
  const bool is_known = scope.typical_values.contains(spelling) || scope.variables.contains(spelling);
  if (is_known || constant == outline.constants.end() || spelling.find('.') != std::string::npos || depth > deepest)
    return;
  const std::vector<std::string> definition = without_casts(constant->second);
  if (const auto number = definition.size() == 1 ? number_in(definition[0]) : std::nullopt) {
    scope.typical_values[spelling] = *number;
    pass.meanings[spelling] = {*number};
    return;
  }
  scope.variables[spelling] = named(unknown);
  for (const std::string& token : definition) add_constant(token, outline, pass, depth + 1);
  scope.variables[spelling] = scope.leading_term(definition);
}

void read_body(Pass& pass, const Outline& outline, const Draft& draft) {
  Body& body = pass.body;
  body.tokens = with_one_row_of_blocks(without_casts(pass.kernel->body));
  body.scope = {.typical_values = {{implicit_size, typical_size}}, .variables = {{"warpSize", {32}}}};
  const Assignment defaults = defaults_of(draft);
  for (const auto& [spelling, knob] : pass.instance.knobs) {
    const auto* value = std::get_if<std::int64_t>(&defaults.at(knob));
    if (value == nullptr) continue;
    body.scope.typical_values[spelling] = static_cast<double>(*value);
    pass.meanings[spelling] = named(knob);
  }
  for (const Leaf& leaf : pass.signature.leaves) {
    if (leaf.kind != Kind::integer || size_bytes(leaf.element) < least_size_bytes) continue;
    const std::optional<int> small = small_value_for(short_name(leaf.spelling));
    body.scope.typical_values[leaf.spelling] = small.value_or(typical_size);
    if (!small) body.sizes.push_back(leaf.spelling);
  }
  for (const std::string& token : body.tokens) add_constant(token, outline, pass);
  for (const std::string& token : pass.kernel->most_threads) add_constant(token, outline, pass);
  pass.axes = axes_of(body);
}

/// A size that spans a buffer of an earlier pass is that buffer's size, as is the count of a reduction's partial sums.
void bind_sizes(const std::vector<Memory>& memory, Pass& pass, const Draft& draft) {
  for (const Memory& item : memory) {
    const DraftBuffer* earlier = find_named(draft.buffers, item.name);
    const Term reach = item.use.reach.value_or(Term{});
    if (earlier == nullptr || !earlier->is_shape_known || reach.above.size() != 1 || reach.factor != 1) continue;
    const std::string& size = reach.above[0];
    const Term elements = product_of(earlier->shape);
    const bool is_new = !contains(draft.sizes, short_name(size)) || draft.has_knob(elements);
    if (is_new && reach.below.empty() && contains(pass.body.sizes, size)) pass.meanings.emplace(size, elements);
  }
}

void add_fields(const std::vector<Memory>& memory, Pass& pass, Draft& draft) {
  std::vector<std::string> used;
  const auto note = [&](const Term& term) { used.insert(used.end(), term.above.begin(), term.above.end()); };
  for (const Axis& axis : pass.axes) note(axis.extent);
  for (const Memory& item : memory) note(item.use.reach.value_or(Term{}));
  const auto add_size = [&](const std::string& spelling, const std::string& wanted) {
    const std::string name = draft.claim(wanted, NameKind::field);
    if (!contains(draft.sizes, name)) draft.sizes.push_back(name);
    pass.meanings[spelling] = named(name);
  };
  if (contains(used, implicit_size)) add_size(implicit_size, draft.sizes.empty() ? "n" : draft.sizes.front());
  for (const Leaf& leaf : pass.signature.leaves) {
    if (!pass.body.scope.typical_values.contains(leaf.spelling) || pass.meanings.contains(leaf.spelling)) continue;
    const std::string wanted = short_name(leaf.spelling);
    if (const std::optional<int> small = small_value_for(wanted)) {
      const std::string name = draft.claim(wanted, NameKind::field);
      draft.small_fields[name] = std::int64_t{*small};
      pass.meanings[leaf.spelling] = named(name);
    } else if (contains(used, leaf.spelling) || names_size(wanted)) {
      add_size(leaf.spelling, wanted);
    }
  }
}

/// A number that no field gives.
Json literal_for(const Leaf& leaf) {
  if (leaf.kind == Kind::boolean) return false;
  if (leaf.kind == Kind::real) return real_value_for(leaf.spelling);
  return leaf.kind == Kind::integer ? 1 : 0;
}

void add_arguments(const std::vector<Memory>& memory, const Pass& pass, DraftLaunch& launch) {
  launch.arguments = Json::array();
  std::vector<std::string> literals;
  for (const Leaf& leaf : pass.signature.leaves) {
    Json& argument = launch.arguments[Json::json_pointer(leaf.pointer)];
    if (const auto item = std::ranges::find(memory, &leaf, &Memory::leaf); item != memory.end()) {
      argument = item->name;
    } else if (pass.meanings.contains(leaf.spelling)) {
      argument = expression_of(pass.meanings.at(leaf.spelling));
    } else {
      argument = literal_for(leaf);
      const std::string whole = leaf.spelling.substr(0, leaf.spelling.find('.'));
      if (!contains(literals, whole)) literals.push_back(whole);
      if (leaf.kind == Kind::unsupported)
        launch.guesses.push_back(leaf.spelling + " is null, since no buffer can hold pointers");
    }
  }
  if (!literals.empty()) launch.guesses.push_back("the numbers for " + join(literals, ", "));
  for (int place = 0; place < pass.signature.parameter_count; ++place) {
    if (!launch.arguments[place].is_null()) continue;
    launch.arguments[place] = Json::object();
    launch.guesses.push_back(formatted("argument {} is all zeros, since it has no public members", place + 1));
  }
}

int work_rank(const Pass& pass) {
  int rank = has_long_loop(pass.body) ? 1 : 0;
  for (const Axis& axis : pass.axes) rank += static_cast<int>(axis.extent.above.size());
  return rank;
}

}  // namespace

std::optional<Term> Pass::in_spec(const Term& term) const {
  Term result{term.factor};
  for (const auto* side : {&term.above, &term.below}) {
    for (const std::string& name : *side) {
      if (!meanings.contains(name)) return std::nullopt;
      result = side == &term.above ? result * meanings.at(name) : result / meanings.at(name);
    }
  }
  return result;
}

std::string short_name(const std::string& spelling) {
  const std::size_t dot = spelling.rfind('.');
  if (dot == std::string::npos) return spelling;
  const std::string member = spelling.substr(dot + 1);
  std::string owner = short_name(spelling.substr(0, dot));
  if (is_among(member, "data ptr pointer elements values")) return owner;
  return is_among(member, "x y z") || number_in(member) ? owner + "_" + member : member;
}

void add_pass(Pass pass, const Outline& outline, bool has_siblings, Draft& draft) {
  read_body(pass, outline, draft);
  const std::vector<Memory> memory = memory_of(pass, draft);
  bind_sizes(memory, pass, draft);
  add_fields(memory, pass, draft);

  DraftLaunch launch{.kernel = pass.instance.text, .guesses = pass.instance.guesses};
  choose_block(pass, has_siblings ? pass.kernel->name + "_" : "", draft, launch);
  add_memory(memory, pass, draft);
  const auto is_per_block = [](const Memory& item) { return item.use.reach && !item.use.reach->below.empty(); };
  choose_grid(pass, std::ranges::any_of(memory, is_per_block), draft, launch);
  add_arguments(memory, pass, launch);
  draft.work_rank = std::max(draft.work_rank, work_rank(pass));
  draft.launches.push_back(std::move(launch));
}

}  // namespace rooftune::drafting
