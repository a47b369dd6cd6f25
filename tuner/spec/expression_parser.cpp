#include "tuner/spec/expression_parser.h"

#include <utility>

#include "tuner/spec/expression_lexer.h"
#include "tuner/support/errors.h"

namespace rooftune::language {
namespace {

/// Python's, loosest first.
enum class Precedence : std::uint8_t {
  logical_or,
  logical_and,
  logical_not,
  comparison,
  bit_or,
  bit_xor,
  bit_and,
  shift,
  sum,
  product,
  sign,
};

struct Infix {
  std::string name;
  Precedence precedence;
  Operation operation;
  bool swapped = false;
  bool negated = false;
};

const Infix* find_infix(std::string_view symbol) {
  // Values are finite and so in a total order: `a <= b` is `not b < a`.
  static const std::vector<Infix> operators{
      {"or", Precedence::logical_or, Operation::logical_or},
      {"and", Precedence::logical_and, Operation::logical_and},
      {"==", Precedence::comparison, Operation::equal},
      {"!=", Precedence::comparison, Operation::equal, false, true},
      {"<", Precedence::comparison, Operation::less},
      {">", Precedence::comparison, Operation::less, true, false},
      {"<=", Precedence::comparison, Operation::less, true, true},
      {">=", Precedence::comparison, Operation::less, false, true},
      {"in", Precedence::comparison, Operation::member},
      {"not", Precedence::comparison, Operation::member, false, true},
      {"|", Precedence::bit_or, Operation::bit_or},
      {"^", Precedence::bit_xor, Operation::bit_xor},
      {"&", Precedence::bit_and, Operation::bit_and},
      {"<<", Precedence::shift, Operation::shift_left},
      {">>", Precedence::shift, Operation::shift_right},
      {"+", Precedence::sum, Operation::add},
      {"-", Precedence::sum, Operation::subtract},
      {"*", Precedence::product, Operation::multiply},
      {"/", Precedence::product, Operation::divide},
      {"//", Precedence::product, Operation::floor_divide},
      {"%", Precedence::product, Operation::modulo},
  };
  return find_named(operators, symbol);
}

Tree make_infix(const Infix& infix, const Tree& left, const Tree& right) {
  const Tree tree = make_node(infix.operation, infix.swapped ? std::vector{right, left} : std::vector{left, right});
  return infix.negated ? make_node(Operation::logical_not, {tree}) : tree;
}

struct Function {
  std::string name;
  Operation operation;
  std::size_t max_arguments = 1;
  std::size_t min_arguments = 1;
};

Tree make_call(std::string_view name, std::vector<Tree> arguments) {
  static const std::vector<Function> functions{
      {"min", Operation::minimum, SIZE_MAX},
      {"max", Operation::maximum, SIZE_MAX},
      {"abs", Operation::absolute},
      {"int", Operation::to_int},
      {"float", Operation::to_float},
      {"len", Operation::length},
      {"range", Operation::range, 3},
      {"list", Operation::to_list},
      {"ceil_div", Operation::ceil_div, 2, 2},
  };
  const Function* function = find_named(functions, name);
  if (function == nullptr) throw InputError("unknown function \"{}\"{}", name, suggestion(name, names_in(functions)));
  const bool too_few = arguments.size() < function->min_arguments;
  if (too_few || arguments.size() > function->max_arguments) {
    throw InputError("too {} arguments for {}(), which takes at {} {}", too_few ? "few" : "many", name,
                     too_few ? "least" : "most", too_few ? function->min_arguments : function->max_arguments);
  }
  return make_node(function->operation, std::move(arguments));
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  Tree whole() {
    Tree tree = expression();
    if (next().kind != Token::Kind::end) fail("an operator");
    return tree;
  }

 private:
  [[nodiscard]] const Token& next() const { return tokens_[position_]; }

  bool accept(std::string_view symbol) {
    if (next().text != symbol) return false;
    ++position_;
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) fail(string_literal(symbol));
  }

  [[noreturn]] void fail(std::string_view expected) const {
    if (next().kind == Token::Kind::end) throw InputError("expected {} at the end", expected);
    throw InputError("expected {} at column {}, not \"{}\"", expected, next().column, one_line(next().text));
  }

  /// Every cycle in the grammar passes through here, which bounds the stack.
  template <class Rule>
  Tree nested(const Rule& rule) {
    check_depth(++depth_);
    Tree tree = rule();
    --depth_;
    return tree;
  }

  Tree expression() {
    Tree value = binary(Precedence::logical_or);
    if (!accept("if")) return value;
    const Tree condition = binary(Precedence::logical_or);
    expect("else");
    return make_node(Operation::conditional, {condition, value, nested([&] { return expression(); })});
  }

  Tree binary(Precedence loosest) {
    Tree left = nested([&] { return prefixed(loosest); });
    Tree compared;  // `a < b < c` is `a < b and b < c`
    for (const Infix* infix = find_infix(next().text); infix != nullptr && infix->precedence >= loosest;
         infix = find_infix(next().text)) {
      ++position_;
      if (infix->name == "not") expect("in");
      const auto tighter = static_cast<Precedence>(static_cast<int>(infix->precedence) + 1);
      const Tree right = nested([&] { return binary(tighter); });
      const bool compares = infix->precedence == Precedence::comparison;
      left = compares && compared ? make_node(Operation::logical_and, {left, make_infix(*infix, compared, right)})
                                  : make_infix(*infix, left, right);
      compared = compares ? right : nullptr;
    }
    return left;
  }

  Tree prefixed(Precedence loosest) {
    if (loosest <= Precedence::logical_not && accept("not")) {
      return make_node(Operation::logical_not, {binary(Precedence::logical_not)});
    }
    if (accept("-")) return make_node(Operation::negate, {binary(Precedence::sign)});
    if (accept("~")) return make_node(Operation::invert, {binary(Precedence::sign)});
    if (accept("+")) return make_node(Operation::subtract, {binary(Precedence::sign), make_literal(std::int64_t{0})});
    Tree base = atom();
    while (accept("[")) {
      base = make_node(Operation::index, {base, expression()});
      expect("]");
    }
    return accept("**") ? make_node(Operation::power, {base, binary(Precedence::sign)}) : base;
  }

  Tree atom() {
    if (accept("[")) return bracketed("]");
    if (accept("(")) return bracketed(")");
    const Token& token = next();
    if (token.kind != Token::Kind::literal && token.kind != Token::Kind::name) fail("a value");
    ++position_;
    if (token.kind == Token::Kind::literal) return make_literal(token.value);
    if (!accept("(")) return make_node(Operation::name, {}, std::string(token.text));
    Items arguments = items(")");
    return make_call(token.text, std::move(arguments.trees));
  }

  struct Items {
    std::vector<Tree> trees;
    bool has_comma = false;
    bool is_comprehension = false;
  };

  /// A tuple is taken as a list.
  Tree bracketed(std::string_view closer) {
    Items inner = items(closer);
    const bool only_groups = closer == ")" && inner.trees.size() == 1 && !inner.has_comma;
    if (only_groups || inner.is_comprehension) return inner.trees.front();
    return make_node(Operation::list, std::move(inner.trees));
  }

  Items items(std::string_view closer) {
    Items found;
    while (next().text != closer) {
      found.trees.push_back(expression());
      found.is_comprehension = !found.has_comma && accept("for");
      if (found.is_comprehension) found.trees.back() = comprehension(found.trees.back());
      if (found.is_comprehension || !accept(",")) break;
      found.has_comma = true;
    }
    expect(closer);
    return found;
  }

  Tree comprehension(const Tree& item) {
    if (next().kind != Token::Kind::name) fail("a name");
    const Tree variable = make_node(Operation::variable, {}, std::string(tokens_[position_++].text));
    const auto bound = [&](const Tree& tree) {
      return replace_names(tree, [&](const std::string& name) { return name == variable->name ? variable : nullptr; });
    };
    expect("in");
    std::vector<Tree> operands{bound(item), binary(Precedence::logical_or)};
    if (accept("if")) operands.push_back(bound(binary(Precedence::logical_or)));
    return make_node(Operation::comprehension, std::move(operands), variable->name);
  }

  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Tree parse(std::string_view text) { return Parser(text).whole(); }

}  // namespace rooftune::language
