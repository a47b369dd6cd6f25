#include "tuner/spec/expression_shortcut.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "tuner/spec/expression_value.h"

namespace rooftune::language {
namespace {

double number_of(const Scalar& value) {
  return std::holds_alternative<std::string>(value) ? unknown : exact(as_real(view_of(value)));
}

}  // namespace

std::optional<Shortcut> Shortcut::of(const Node& tree, std::span<const std::vector<Scalar>* const> values) {
  Shortcut shortcut;
  if (tree.size > most_steps || !shortcut.add(tree, values)) return std::nullopt;
  for (Step& step : shortcut.steps_) {
    if (!step.table.empty()) step.range = range_of(step.table);
  }
  return shortcut;
}

bool Shortcut::add(const Node& node, std::span<const std::vector<Scalar>* const> values) {
  if (node.operation == Operation::literal) {
    steps_.push_back({.table = {number_of(node.value)}});
    return true;
  }
  if (node.operation == Operation::name) {
    if (node.slot >= values.size() || values[node.slot]->size() > most_entries) return false;
    steps_.push_back({.axes = {{.slot = node.slot, .size = values[node.slot]->size()}}});
    std::ranges::transform(*values[node.slot], std::back_inserter(steps_.back().table), number_of);
    return true;
  }
  if (std::isnan(estimate(node.operation, 1, 1, 1))) return false;
  const std::size_t first = steps_.size();
  Step step{.operation = node.operation};
  for (std::size_t operand = 0; operand < node.operands.size(); ++operand) {
    if (!add(*node.operands[operand], values)) return false;
    // Operands that the operation lacks repeat the last, so that none reads a step that has not run.
    std::fill(step.operands.begin() + operand, step.operands.end(), static_cast<std::uint8_t>(steps_.size() - 1));
  }
  steps_.push_back(std::move(step));
  tabulate(first, values.size());
  return true;
}

void Shortcut::tabulate(std::size_t first, std::size_t slots) {
  std::set<Axis> axes;
  for (const Step& step : std::span(steps_).subspan(first)) axes.insert(step.axes.begin(), step.axes.end());
  std::size_t entries = 1;
  for (const Axis& axis : axes) entries = std::min(entries * axis.size, most_entries + 1);
  if (entries > most_entries) return;
  Step whole{.axes = {axes.begin(), axes.end()}};
  std::vector<std::uint32_t> indices(slots);
  while (whole.table.size() < entries) {
    whole.table.push_back(run(first, indices));
    for (const Axis& axis : std::views::reverse(whole.axes)) {
      if (++indices[axis.slot] < axis.size) break;
      indices[axis.slot] = 0;
    }
  }
  steps_.resize(first);
  steps_.push_back(std::move(whole));
}

double Shortcut::run(std::size_t first, std::span<const std::uint32_t> indices) const {
  std::array<double, most_steps> results;  // NOLINT(cppcoreguidelines-pro-type-member-init): each is set before its use
  double result = 0;
  for (std::size_t number = first; const Step& step : std::span(steps_).subspan(first)) {
    if (step.table.empty()) {
      result =
          estimate(step.operation, results[step.operands[0]], results[step.operands[1]], results[step.operands[2]]);
    } else {
      std::size_t entry = 0;
      for (const Axis& axis : step.axes) entry = (entry * axis.size) + indices[axis.slot];
      result = step.table[entry];
    }
    results[number++] = result;
  }
  return result;
}

std::optional<bool> Shortcut::holds(std::span<const std::uint32_t> indices) const {
  const double value = run(0, indices);
  return std::isnan(value) ? std::nullopt : std::optional(value != 0);
}

bool Shortcut::may_hold(std::span<const std::uint32_t> indices, std::size_t last_set) const {
  std::vector<Range> ranges;
  ranges.reserve(steps_.size());
  for (const Step& step : steps_) {
    if (step.table.empty()) {
      ranges.push_back(bounds(step.operation, ranges[step.operands[0]], ranges[step.operands[1]]));
      continue;
    }
    // The axes that are set are the slowest, so they leave one run of entries.
    std::span<const double> entries = step.table;
    for (const Axis& axis : step.axes) {
      const std::size_t length = entries.size() / axis.size;
      if (axis.slot <= last_set) entries = entries.subspan(indices[axis.slot] * length, length);
    }
    ranges.push_back(entries.size() == step.table.size() ? step.range : range_of(entries));
  }
  return !is_never(ranges.back());
}

}  // namespace rooftune::language
