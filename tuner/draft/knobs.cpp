#include "tuner/draft/knobs.h"

#include <algorithm>
#include <array>
#include <utility>

namespace rooftune::drafting {
namespace {

std::optional<Scalar> constant_in(Tokens tokens, const Outline& outline) {
  if (tokens.size() != 1) return std::nullopt;
  const auto constant = outline.constants.find(last_name(tokens[0]));
  const bool is_named = constant != outline.constants.end() && constant->second.size() == 1;
  const std::string& text = is_named ? constant->second[0] : tokens[0];
  if (is_among(text, "true false")) return text == "true";
  const std::optional<double> number = number_in(text);
  if (!number || *number > 1e15 || text.find('.') != std::string::npos) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

KnobValues with_default(KnobValues choice, const std::optional<Scalar>& value) {
  if (!value) return choice;
  std::erase(choice.values, *value);
  choice.values.insert(choice.values.begin(), *value);
  return choice;
}

DraftKnob integer_knob(const std::string& name, const std::optional<Scalar>& known, bool is_square) {
  // A tile of only a few elements is one thread's.
  const bool is_few = known && std::holds_alternative<std::int64_t>(*known) && std::get<std::int64_t>(*known) < 8;
  const KnobValues choice = values_for(is_few && mentions(name, "tile") ? "items" : name, is_square);
  if (!choice.values.empty()) return {.name = name, .choice = with_default(choice, known), .guess = "the values"};
  return {.name = name,
          .choice = {{known.value_or(std::int64_t{small_value_for(name).value_or(4)})}},
          .guess = "the value; list more if the answer does not depend on it",
          .is_arbitrary = !known && !small_value_for(name)};
}

DraftKnob listed_knob(const std::string& name, std::vector<Scalar> values, const std::optional<Scalar>& known = {}) {
  return {
      .name = name, .choice = with_default({std::move(values)}, known), .guess = "every value gives the same answer"};
}

class Chooser {
 public:
  Chooser(const Function& kernel, const Outline& outline, Draft& draft)
      : kernel_(&kernel), outline_(&outline), draft_(&draft), is_square_(has_square_blocks(kernel)) {}

  Instance choose() {
    std::vector<std::string> arguments;
    std::size_t needed = 0;
    for (const Parameter& parameter : kernel_->template_parameters) {
      if (contains(parameter.type, "...")) break;
      if (keeps_default(parameter)) {
        arguments.push_back(substituted(parameter.fallback));
      } else {
        arguments.push_back(is_type(parameter) ? type_argument(parameter) : value_argument(parameter));
        needed = arguments.size();
      }
      chosen_[parameter.name] = arguments.back();
    }
    arguments.resize(needed);
    instance_.text = kernel_->qualified_name;
    if (!kernel_->template_parameters.empty()) instance_.text += "<" + join(arguments, ", ") + ">";
    return instance_;
  }

 private:
  static bool is_type(const Parameter& parameter) { return is_among(code_of(parameter.type), "typename class"); }

  /// A default stays, unless it is the element type or a plain value.
  [[nodiscard]] bool keeps_default(const Parameter& parameter) const {
    if (parameter.fallback.empty()) return false;
    if (is_type(parameter)) return has_type_ || code_of(parameter.fallback) != "float";
    return parameter.name.starts_with(unnamed_prefix) || parameter.fallback.size() > 1;
  }

  /// As code in which earlier parameters have given way to their arguments.
  [[nodiscard]] std::string substituted(Tokens tokens) const {
    std::vector<std::string> words(tokens.begin(), tokens.end());
    for (std::string& word : words) {
      if (chosen_.contains(word)) word = chosen_.at(word);
    }
    return code_of(words);
  }

  std::string type_argument(const Parameter& parameter) {
    const auto is_member = [&](const std::string& token) { return token.starts_with(parameter.name + "::"); };
    const bool may_be_config =
        mentions(parameter.name, "config policy traits tuning") || std::ranges::any_of(kernel_->body, is_member);
    if (!has_config_ && may_be_config && add_config_knobs(parameter.name)) {
      has_config_ = true;
      return "Config";
    }
    std::string argument = "{type}";
    if (mentions(parameter.name, "index idx size offset int integer count")) {
      argument = "int";
    } else if (mentions(parameter.name, "op f fn func functor operation predicate") && !parameter.example.empty()) {
      argument = substituted(parameter.example);
    } else {
      draft_->types = {"float", "half"};
      if (!std::exchange(has_type_, true)) return argument;
    }
    instance_.guesses.push_back(formatted("{} is {}", parameter.name, argument));
    return argument;
  }

  std::string value_argument(const Parameter& parameter) {
    std::optional<Scalar> known = constant_in(parameter.example, *outline_);
    if (!known) known = constant_in(parameter.fallback, *outline_);
    DraftKnob knob = integer_knob(parameter.name, known, is_square_);
    const auto enumeration = outline_->enumerations.find(last_name(code_of(parameter.type)));
    if (contains(parameter.type, "bool")) {
      knob = listed_knob(parameter.name, {false, true}, known == Scalar(true) ? known : std::nullopt);
    } else if (enumeration != outline_->enumerations.end()) {
      knob = listed_knob(parameter.name, {enumeration->second.begin(), enumeration->second.end()});
    }
    return "{" + (instance_.knobs[parameter.name] = draft_->add_knob(knob)) + "}";
  }

  /// The members that the sources take from a type parameter of this name. False if there are none.
  bool add_config_knobs(const std::string& type) {
    const Tokens tokens = outline_->tokens;
    std::map<std::string, std::vector<Scalar>> members;
    for (std::size_t place = 0; place < tokens.size(); ++place) {
      const bool is_value = token_at(tokens, place - 1) != "typename" && token_at(tokens, place + 1) != "(";
      if (!tokens[place].starts_with(type + "::") || !is_value) continue;
      std::vector<Scalar>& values = members[tokens[place]];
      for (const Scalar& value : compared_values(tokens, place)) {
        if (std::ranges::count(values, value) == 0 && (values.empty() || values[0].index() == value.index()))
          values.push_back(value);
      }
    }
    for (const auto& [spelling, values] : members) {
      const std::string name = last_name(spelling);
      instance_.knobs[spelling] =
          draft_->add_knob(values.empty() ? integer_knob(name, {}, is_square_) : listed_knob(name, values));
    }
    return !members.empty();
  }

  /// The string that the member at `place` is compared with, or both booleans if it is a whole condition.
  static std::vector<Scalar> compared_values(Tokens tokens, std::size_t place) {
    const std::string_view after = token_at(tokens, place + 1);
    const std::string_view other = token_at(tokens, place + 2);
    if (is_among(after, "== !=") && other.size() > 2 && other.starts_with('"'))
      return {std::string(other.substr(1, other.size() - 2))};
    const bool is_tested = token_at(tokens, place - 1) == "!" || is_among(token_at(tokens, place - 2), "if constexpr");
    return is_tested && is_among(after, ") && ||") ? std::vector<Scalar>{false, true} : std::vector<Scalar>();
  }

  const Function* kernel_;
  const Outline* outline_;
  Draft* draft_;
  bool is_square_;
  bool has_type_ = false;
  bool has_config_ = false;
  std::map<std::string, std::string> chosen_;
  Instance instance_;
};

}  // namespace

bool has_square_blocks(const Function& kernel) {
  const std::array<std::string, 2> column{"threadIdx.x", "%"};
  const bool splits_threads = contains(kernel.body, "blockIdx.y") && !std::ranges::search(kernel.body, column).empty();
  return splits_threads || contains(kernel.body, "threadIdx.y");
}

void add_macro_knobs(const Outline& outline, bool is_square, Draft& draft) {
  for (const Macro& macro : outline.macros) {
    const std::optional<Scalar> value = constant_in(macro.body, outline);
    if (!macro.is_overridable || !value || !std::holds_alternative<std::int64_t>(*value)) continue;
    if (names_block_size(macro.name) && !contains(outline.tokens, macro.name)) continue;
    const bool is_switch = mentions(macro.name, "use enable") && std::get<std::int64_t>(*value) <= 1;
    DraftKnob knob = is_switch ? listed_knob(macro.name, {std::int64_t{0}, std::int64_t{1}}, value)
                               : integer_knob(macro.name, value, is_square);
    knob.macro = macro.name;
    if (knob.choice.values.size() > 1) draft.add_knob(knob);
  }
}

Instance choose_arguments(const Function& kernel, const Outline& outline, Draft& draft) {
  Instance instance = Chooser(kernel, outline, draft).choose();
  for (const DraftKnob& knob : draft.knobs) {
    if (!knob.macro.empty()) instance.knobs[knob.macro] = knob.name;
  }
  return instance;
}

Assignment defaults_of(const Draft& draft) {
  Assignment defaults;
  for (const DraftKnob& knob : draft.knobs) defaults[knob.name] = knob.choice.values.front();
  return defaults;
}

std::string default_code(const Instance& instance, const Draft& draft, const std::string& type) {
  Assignment values = defaults_of(draft);
  values["type"] = type;
  values["Config"] = "::rooftune::Config";
  std::string code;
  for (const std::string& token : lex(instance.text).tokens) {
    if (token == "{" || token == "}") continue;
    code += (values.contains(token) ? to_text(values.at(token)) : token) + " ";
  }
  return code;
}

}  // namespace rooftune::drafting
