// A launch's block, grid and dynamic shared memory.
#include <algorithm>

#include "tuner/draft/pass.h"

namespace rooftune::drafting {
namespace {

constexpr double warp_threads = 32;
constexpr double most_threads = 1024;

int thread_axes(const Pass& pass) { return static_cast<int>(std::ranges::count(pass.axes, true, &Axis::has_threads)); }

/// Whether a block may have this extent whatever the problem.
bool is_block_extent(const Pass& pass, const Term& term) {
  const auto is_size = [&](const std::string& name) { return contains(pass.body.sizes, name); };
  const double threads = pass.body.scope.magnitude(term);
  return pass.in_spec(term) && std::ranges::none_of(term.above, is_size) && threads > 1 && threads <= most_threads;
}

/// The extent that a template parameter, macro or constant gives, going by its name.
std::optional<Term> named_extent(const Pass& pass, int axis) {
  Scope scope = pass.body.scope;
  walk(pass.body.tokens, scope, [](std::size_t /*place*/) {});
  std::vector<std::string> names = names_in(pass.instance.knobs);
  names.insert(names.end(), pass.body.tokens.begin(), pass.body.tokens.end());
  const bool is_flat = thread_axes(pass) == 1;
  for (const std::string& name : names) {
    Term term = scope.leading_term(Tokens(&name, 1));
    if (!is_name(name) || !is_block_extent(pass, term)) continue;
    if (mentions(name, "warps") && is_flat) return term * Term{warp_threads};
    if (mentions(name, "warps")) return axis == 0 ? Term{warp_threads} : term;
    const bool fits_axis =
        axis_named(name) ? axis_named(name) == axis : is_flat || scope.magnitude(term) <= warp_threads;
    if (names_block_size(name) && fits_axis) return term;
  }
  return std::nullopt;
}

/// The extent that the code counts on; nothing if it follows `blockDim`.
std::optional<Term> required_extent(const Pass& pass, int number) {
  const Axis& axis = pass.axes.at(number);
  Term bound = pass.body.scope.leading_term(pass.kernel->most_threads);
  if (thread_axes(pass) == 1 && !bound.above.empty() && is_block_extent(pass, bound)) return bound;
  Term tile = pass.axes[0].step * pass.axes[1].step;
  if (thread_axes(pass) == 1 && has_square_blocks(*pass.kernel) && is_block_extent(pass, tile)) return tile;
  if (auto extent = named_extent(pass, number)) return extent;
  if (!contains(axis.step.above, along("blockDim", number)) && is_block_extent(pass, axis.step)) {
    return axis.step.above.empty() ? axis.step : named(axis.step.above[0]);
  }
  // An array for each warp's result says nothing about the block.
  const Term shared = axis.shared_extent.value_or(Term{});
  const bool is_per_thread = thread_axes(pass) > 1 || pass.body.scope.magnitude(shared) > warp_threads + 1;
  return is_per_thread && is_block_extent(pass, shared) ? axis.shared_extent : std::nullopt;
}

DraftKnob block_knob(const Pass& pass, int axis, const std::string& prefix) {
  const bool is_flat = thread_axes(pass) == 1;
  const std::string name = is_flat ? "block" : formatted("block_{}", "xyz"[axis]);
  return {.name = prefix + name, .choice = values_for(name, !is_flat), .guess = "the kernel takes any block size"};
}

/// A knob that turns out to be a block's extent gets a block's values, whatever it is called.
Term with_block_values(Term extent, const DraftKnob& usual, Draft& draft) {
  const bool is_one_name = extent.above.size() == 1 && extent.below.empty() && extent.factor == 1;
  DraftKnob* knob = is_one_name ? find_named(draft.knobs, extent.above.front()) : nullptr;
  if (knob != nullptr && knob->is_arbitrary)
    *knob = {.name = knob->name, .choice = usual.choice, .guess = "the values"};
  return extent;
}

void limit_threads(const Pass& pass, const Term& threads, Draft& draft) {
  const std::optional<Term> bound = pass.in_spec(pass.body.scope.leading_term(pass.kernel->most_threads));
  if (!draft.has_knob(threads)) return;
  if (bound && expression_of(*bound) != expression_of(threads)) {
    draft.conditions.insert(formatted("{} <= {}", expression_of(threads), expression_of(*bound)));
  } else if (threads.above.size() > 1 || threads.factor > 1) {
    draft.conditions.insert(expression_of(threads) + " <= max_threads_per_block");
  }
}

/// A `for` or `while` loop steps by the whole grid, so that any grid gives the same answer.
bool loops_over_grid(const Pass& pass) {
  Scope scope = pass.body.scope;
  scope.typical_values.insert({{"gridDim.x", typical_size}, {"blockDim.x", warp_threads}});
  const Tokens tokens = pass.body.tokens;
  bool found = false;
  walk(tokens, scope, [&](std::size_t place) {
    if (tokens[place] != "+=") return;
    found = found || contains(scope.leading_term(until(tokens, place + 1, "; ,")).above, "gridDim.x");
  });
  return found;
}

}  // namespace

void choose_block(Pass& pass, const std::string& knob_prefix, Draft& draft, DraftLaunch& launch) {
  for (int axis = 0; axis < 3; ++axis) {
    Term extent;
    if (pass.axes.at(axis).has_threads) {
      const std::optional<Term> required = required_extent(pass, axis);
      const DraftKnob usual = block_knob(pass, axis, knob_prefix);
      extent =
          required ? with_block_values(pass.in_spec(*required).value(), usual, draft) : named(draft.add_knob(usual));
      launch.block.resize(axis);
      launch.block.push_back(extent);
    }
    pass.meanings[along("blockDim", axis)] = extent;
  }
  if (launch.block.empty()) launch.block.emplace_back();
  const Term threads = product_of(launch.block);
  limit_threads(pass, threads, draft);
  launch.guesses.emplace_back(draft.has_knob(threads)
                                  ? "the block"
                                  : "the block, which the source seems to fix; to tune it, make it a "
                                    "template parameter or an #ifndef macro");
  const Tokens tokens = pass.body.tokens;
  if (contains(tokens, "extern") && contains(tokens, "__shared__")) {
    launch.shared_bytes = expression_of(threads * Term{16});
    launch.guesses.emplace_back("the dynamic shared memory, as 16 bytes a thread");
  }
}

void choose_grid(const Pass& pass, bool must_cover, Draft& draft, DraftLaunch& launch) {
  bool is_guarded = true;
  launch.grid = {"1"};
  for (std::size_t number = 0; number < pass.axes.size(); ++number) {
    const Axis& axis = pass.axes.at(number);
    if (!axis.has_blocks) continue;
    const std::optional<Term> blocks = pass.in_spec(axis.extent / axis.step);
    is_guarded = is_guarded && axis.is_guarded && blocks;
    launch.grid.resize(number + 1, "1");
    launch.grid.back() = expression_of(blocks.value_or(Term{}));
  }
  if (!must_cover && loops_over_grid(pass)) {
    const std::string knob =
        draft.add_knob({.name = "blocks_per_sm",
                        .choice = {{std::int64_t{8}, std::int64_t{2}, std::int64_t{32}, std::int64_t{1024}}},
                        .guess = "the kernel loops over its grid, so fewer blocks will do"});
    launch.grid[0] = formatted("min({}, sm_count * {})", launch.grid[0], knob);
  }
  launch.guesses.emplace_back(is_guarded ? "the grid, from the kernel's indices and their checks"
                                         : "the grid, partly from the parameters' names");
}

}  // namespace rooftune::drafting
