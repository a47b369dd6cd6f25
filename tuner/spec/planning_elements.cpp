// Finds the errors in an expression that the GPU evaluates for each element, since it cannot report them there.
#include <numbers>
#include <numeric>

#include "tuner/spec/expression_range.h"
#include "tuner/spec/expression_value.h"
#include "tuner/spec/planning_parts.h"
#include "tuner/support/limits.h"

namespace rooftune::planner {
namespace {

using language::Node;
using language::Operation;
using language::Range;

/// The bounds of a tree where the names that vary have `ranges`, and the others their values in `scope`.
struct Bounds {
  const Assignment& scope;
  std::map<std::string, Range> ranges;

  [[nodiscard]] Range of(const Node& node) const {
    switch (node.operation) {
      case Operation::literal: return of(node.value);
      case Operation::name: return ranges.contains(node.name) ? ranges.at(node.name) : of(scope.at(node.name));
      case Operation::conditional: return of_conditional(node);
      case Operation::index: return of_item(*node.operands[0], of(*node.operands[1]));
      case Operation::member:
        return is_known(either(of(*node.operands[0]), of_items(*node.operands[1]))) ? Range{0, 1} : unknown;
      default: break;
    }
    if (node.operands.empty() || node.operation == Operation::comprehension) return unknown;
    Range result = of(*node.operands.front());
    if (node.operands.size() == 1) return bounds(node.operation, result, result);
    for (const language::Tree& operand : std::span(node.operands).subspan(1)) {
      result = bounds(node.operation, result, of(*operand));
    }
    return result;
  }

 private:
  static constexpr Range unknown{language::unknown, language::unknown};

  /// A string can only be compared or tested, with either result.
  static Range of(const Scalar& value) {
    if (std::holds_alternative<std::string>(value)) return {0, 1};
    return language::range_of(std::array{language::exact(language::as_real(language::view_of(value)))});
  }

  [[nodiscard]] Range of_conditional(const Node& node) const {
    const Range condition = of(*node.operands[0]);
    if (!is_known(condition)) return unknown;
    if (is_always(condition) || is_never(condition)) return of(*node.operands[is_always(condition) ? 1 : 2]);
    return either(of(*node.operands[1]), of(*node.operands[2]));
  }

  [[nodiscard]] Range of_items(const Node& list) const {
    if (list.operation != Operation::list || list.operands.empty()) return unknown;
    Range all = of(*list.operands.front());
    for (const language::Tree& item : std::span(list.operands).subspan(1)) all = either(all, of(*item));
    return all;
  }

  [[nodiscard]] Range of_item(const Node& list, Range place) const {
    const auto size = static_cast<double>(list.operands.size());
    return place.low >= -size && place.high < size ? of_items(list) : unknown;
  }
};

/// Halves runs of scalars until the bounds show that they have no error, and evaluates those that are left.
class ElementCheck {
 public:
  ElementCheck(const Expression& expression, const Buffer& buffer, Assignment scope, bool is_fill)
      : expression_(&expression), scope_(std::move(scope)), lanes_(is_fill ? buffer.type.lanes : 1) {
    const std::vector<std::string> names = index_names(buffer.shape.size());
    std::int64_t step = scalars_ = logical_elements(buffer) * lanes_;
    for (std::size_t axis = 0; axis < names.size(); ++axis) {
      indices_.push_back({names[axis], step /= buffer.shape[axis], buffer.shape[axis]});
    }
    if (!is_fill) return;
    indices_.insert(indices_.end(), {{"i", lanes_, logical_elements(buffer)}, {"lane", 1, lanes_}});
    scope_["random"] = std::numbers::inv_pi;  // Any value in [0, 1) that no expression singles out.
  }

  void run() {
    evaluate_at(0);
    evaluate_at(scalars_ - 1);
    check_run(0, scalars_ - 1);
  }

 private:
  /// It goes up once in `step` scalars, and starts again at `extent`.
  struct Index {
    std::string name;
    std::int64_t step = 1;
    std::int64_t extent = 1;
  };

  void evaluate_at(std::int64_t scalar) {
    for (const Index& index : indices_) scope_[index.name] = scalar / index.step % index.extent;
    static_cast<void>(expression_->evaluate_number(scope_));
  }

  [[nodiscard]] bool is_surely_sound(std::int64_t first, std::int64_t last) const {
    Bounds bounds{scope_};
    for (const auto& [name, step, extent] : indices_) {
      const bool starts_again = first / step / extent != last / step / extent;
      bounds.ranges[name] = {static_cast<double>(starts_again ? 0 : first / step % extent),
                             static_cast<double>(starts_again ? extent - 1 : last / step % extent)};
    }
    return is_known(bounds.of(*expression_->tree()));
  }

  void check_run(std::int64_t first, std::int64_t last) {
    if (runs_left_ == 0) return;
    --runs_left_;
    if (is_surely_sound(first, last)) return;
    const std::int64_t middle = std::midpoint(first, last);
    evaluate_at(middle);
    if (first < middle) check_run(first, middle - 1);
    if (middle < last) check_run(middle + 1, last);
  }

  const Expression* expression_;
  Assignment scope_;
  std::int64_t lanes_;
  std::int64_t scalars_ = 0;
  std::vector<Index> indices_;
  std::size_t runs_left_ = limits::element_checks;
};

/// C++ in which `variables` stay, and every other name is its value.
std::string code_of(const Expression& expression, const std::vector<std::string>& variables, const Assignment& scope) {
  return expression.to_cpp([&](const std::string& name) {
    return std::ranges::count(variables, name) > 0 ? name : to_constant(scope.at(name));
  });
}

}  // namespace

std::string offset_code(const Expression& offset, const Buffer& buffer, const Assignment& scope) {
  std::string code = code_of(offset, index_names(buffer.shape.size()), scope);
  ElementCheck(offset, buffer, scope, /*is_fill=*/false).run();
  return code;
}

std::string fill_code(const Expression& element, const Buffer& buffer, const Assignment& scope) {
  std::string code = code_of(element, fill_variables(buffer.shape.size()), scope);
  ElementCheck(element, buffer, scope, /*is_fill=*/true).run();
  return code;
}

}  // namespace rooftune::planner
