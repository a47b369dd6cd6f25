#include "tuner/counting/ptx.h"

#include <algorithm>
#include <map>
#include <regex>
#include <sstream>
#include <utility>

#include "tuner/counting/source_lines.h"
#include "tuner/support/errors.h"

namespace rooftune::ptx {
namespace {

constexpr std::string_view spaces = " \t\r\n";

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' || letter == '%';
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// Comments go, apart from what looks like one in a string.
std::string without_comments(std::string_view text) {
  std::string kept;
  for (std::size_t index = 0; index < text.size();) {
    const std::string_view rest = text.substr(index);
    std::size_t length = 1;
    if (rest.starts_with("//")) {
      length = rest.find('\n');
    } else if (rest.starts_with("/*")) {
      length = std::min(rest.find("*/"), rest.size()) + 2;
    } else {
      if (rest.front() == '"') length = std::min(rest.find('"', 1), rest.size()) + 1;
      kept += rest.substr(0, length);
    }
    index += std::min(length, rest.size());
  }
  return kept;
}

Instruction parse_instruction(std::string_view text) {
  Instruction instruction{.text = std::string(text)};
  const auto take_word = [&] {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n(["));
    text = trimmed(text.substr(word.size()));
    return std::string(word);
  };
  if (text.starts_with('@')) instruction.guard = take_word().substr(1);
  std::istringstream opcode(take_word());
  for (std::string word; std::getline(opcode, word, '.');) instruction.words.push_back(word.substr(0, word.find(':')));
  if (instruction.words.empty()) throw EnvironmentError("cannot follow the PTX \"{}\"", instruction.text);
  instruction.operands = split_operands(text);
  if (instruction.name() == "bra" && instruction.operands.empty()) throw EnvironmentError("a PTX branch has no target");
  return instruction;
}

bool ends_block(const Instruction& instruction) {
  return std::ranges::count(std::array{"bra", "brx", "ret", "exit", "trap"}, instruction.name()) > 0;
}

std::vector<Loop> loops_of(const Function& function, const std::map<std::string, std::size_t>& labels) {
  std::map<std::size_t, std::size_t> last_by_first;
  for (std::size_t index = 0; const Instruction& instruction : function.instructions) {
    const auto target = instruction.name() == "bra" ? labels.find(instruction.operands.at(0)) : labels.end();
    if (target != labels.end() && target->second <= index) last_by_first[target->second] = index;
    ++index;
  }
  std::vector<Loop> loops;
  loops.reserve(last_by_first.size());
  for (const auto& [first, last] : last_by_first) loops.push_back({.first = first, .last = last});
  std::ranges::sort(loops, {}, [](const Loop& loop) { return loop.last - loop.first; });
  return loops;
}

std::string symbol_in(const std::string& header) {
  static const std::regex declaration(R"(\.(?:entry|func)\s*(?:\([^)]*\))?\s*([\w$]+))");
  std::smatch match;
  return std::regex_search(header, match, declaration) ? match.str(1) : "";
}

class Parser {
 public:
  Parser(std::string_view text, const std::vector<std::string>& user_files)
      : text_(without_comments(text)), rest_(text_), lines_(text_, user_files) {}

  Module parse() {
    Module module;
    while (!(rest_ = trimmed(rest_)).empty()) {
      if (rest_.starts_with(".version") || rest_.starts_with(".target") || rest_.starts_with(".address_size")) {
        module.target += formatted("{}\n", take_until("\n"));
      } else if (rest_.starts_with(".file")) {
        take_until("\n");
      } else if (rest_.starts_with(".section")) {
        take_until("}");
      } else if (const std::size_t end = rest_.find_first_of(";={"); end < rest_.size() && rest_[end] == '{') {
        module.functions.push_back(parse_function());
      } else {
        module.declarations += formatted("{};\n", take_until(";"));
      }
    }
    return module;
  }

 private:
  /// Passes over the `end` too.
  std::string_view take_until(std::string_view end) {
    const std::string_view taken = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(std::min(taken.size() + end.size(), rest_.size()));
    return taken;
  }

  [[nodiscard]] bool is_at_label() const {
    const auto* const end = std::ranges::find_if_not(rest_, is_name_letter);
    return end != rest_.begin() && trimmed({end, rest_.end()}).starts_with(':');
  }

  Function parse_function() {
    Function function{.header = std::string(take_until("{"))};
    function.is_kernel = function.header.find(".entry ") != std::string::npos;
    function.symbol = symbol_in(function.header);
    std::map<std::string, std::size_t> labels;
    std::size_t block = 0;
    for (int depth = 1; depth > 0;) {
      rest_ = trimmed(rest_);
      if (rest_.empty()) throw EnvironmentError("the PTX ends inside a function");
      if (rest_.front() == '{' || rest_.front() == '}') {
        depth += rest_.front() == '{' ? 1 : -1;
        function.after += formatted("{}\n", rest_.front());
        rest_.remove_prefix(1);
      } else if (rest_.starts_with(".loc") && !rest_.starts_with(".local")) {
        lines_.move_to(take_until("\n"));
      } else if (is_at_label()) {
        const std::string label(trimmed(take_until(":")));
        block = labels[label] = function.instructions.size();
        function.after += label + ":\n";
      } else if (rest_.front() == '.') {
        declare(function, take_until(";"));
      } else {
        Instruction& instruction = function.instructions.emplace_back(parse_instruction(trimmed(take_until(";"))));
        instruction.before = std::exchange(function.after, "");
        instruction.line = lines_.current();
        instruction.block = block;
        if (ends_block(instruction)) block = function.instructions.size();
      }
    }
    function.loops = loops_of(function, labels);
    return function;
  }

  static void declare(Function& function, std::string_view directive) {
    function.after += formatted("{};\n", directive);
    if (!directive.starts_with(".reg")) return;
    for (std::string& name : names_in_operand(directive)) function.named_registers.insert(std::move(name));
  }

  std::string text_;
  std::string_view rest_;
  SourceLines lines_;
};

}  // namespace

bool Instruction::has(std::string_view word) const { return std::ranges::find(words, word) != words.end(); }

bool Instruction::has_any(std::initializer_list<std::string_view> wanted) const {
  return std::ranges::any_of(wanted, [&](std::string_view word) { return has(word); });
}

Module parse(std::string_view text, const std::vector<std::string>& user_files) {
  return Parser(text, user_files).parse();
}

std::string print(const Module& module, const std::string& declarations, const std::vector<Additions>& additions) {
  std::string text = module.target + declarations + module.declarations;
  for (auto added = additions.begin(); const Function& function : module.functions) {
    text += formatted("{}{{\n{}", function.header, added->at_start);
    for (auto in_front = added->in_front.begin(); const Instruction& instruction : function.instructions) {
      text += formatted("{}{}{};\n", instruction.before, *in_front++, instruction.text);
    }
    text += function.after;
    ++added;
  }
  return text;
}

std::vector<std::string> names_in_operand(std::string_view operand) {
  std::vector<std::string> names;
  for (const auto* start = operand.begin();
       (start = std::find_if(start, operand.end(), is_name_letter)) != operand.end();) {
    const auto* end = std::find_if_not(start, operand.end(), is_name_letter);
    if (std::isdigit(static_cast<unsigned char>(*start)) == 0) names.emplace_back(start, end);
    start = end;
  }
  return names;
}

std::vector<std::string> split_operands(std::string_view text) {
  std::vector<std::string> operands;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (std::string_view("[{(").find(text[index]) != std::string_view::npos) ++depth;
    if (std::string_view("]})").find(text[index]) != std::string_view::npos) --depth;
    if (text[index] != ',' || depth > 0) continue;
    operands.emplace_back(trimmed(text.substr(start, index - start)));
    start = index + 1;
  }
  if (start < text.size()) operands.emplace_back(trimmed(text.substr(start)));
  return operands;
}

}  // namespace rooftune::ptx
