#include "tuner/spec/expression_lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "tuner/support/errors.h"
#include "tuner/support/limits.h"

namespace rooftune::language {
namespace {

using Kind = Token::Kind;

constexpr std::string_view blanks = " \t\r\n";
constexpr auto keywords = std::to_array<std::string_view>({"and", "or", "not", "if", "else", "for", "in"});
constexpr auto long_symbols = std::to_array<std::string_view>({"**", "//", "<<", ">>", "<=", ">=", "==", "!="});
constexpr std::string_view short_symbols = "+-*/%&|^~<>()[],";
constexpr auto habits_from_c = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"&&", "and"}, {"||", "or"}, {"!", "not"}, {"?", "a if condition else b"}, {"=", "=="}});

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_word_letter(char letter) { return is_digit(letter) || is_identifier({&letter, 1}); }

int base_of(std::string_view number) {
  const std::string prefix = lower_case(number.substr(0, 2));
  if (prefix == "0x") return 16;
  if (prefix == "0o") return 8;
  return prefix == "0b" ? 2 : 10;
}

template <class Number, class... Base>
Number convert(std::string_view text, std::string digits, Base... base) {
  std::erase(digits, '_');
  Number number{};
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, base...);
  if (error == std::errc::result_out_of_range) throw InputError("the number {} does not fit in 64 bits", text);
  if (error != std::errc() || stop != end) throw InputError("\"{}\" is not a number", text);
  return number;
}

Scalar number_from(std::string_view text) {
  const int base = base_of(text);
  if (base != 10) return convert<std::int64_t>(text, std::string(text.substr(2)), base);
  if (text.find_first_of(".eE") != std::string_view::npos) return convert<double>(text, std::string(text));
  const auto integer = convert<std::int64_t>(text, std::string(text));
  if (text.front() == '0' && integer != 0) throw InputError("the number {} has a leading zero; remove it", text);
  return integer;
}

Token read_number(std::string_view rest) {
  const bool is_decimal = base_of(rest) == 10;
  const auto continues = [&](std::size_t at) {
    if (rest[at] == '+' || rest[at] == '-') return is_decimal && (rest[at - 1] == 'e' || rest[at - 1] == 'E');
    return rest[at] == '.' || is_word_letter(rest[at]);
  };
  std::size_t length = 1;
  while (length < rest.size() && continues(length)) ++length;
  return {Kind::literal, rest.substr(0, length), number_from(rest.substr(0, length))};
}

Token read_word(std::string_view rest) {
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_letter));
  if (word == "True" || word == "true") return {Kind::literal, word, true};
  if (word == "False" || word == "false") return {Kind::literal, word, false};
  return {std::ranges::count(keywords, word) != 0 ? Kind::symbol : Kind::name, word};
}

char unescape(char letter) {
  if (letter == 'n') return '\n';
  if (letter == 't') return '\t';
  if (letter == '\\' || letter == '\'' || letter == '"') return letter;
  throw InputError(R"(a string has an escape other than \\, \', \", \n and \t)");
}

Token read_string(std::string_view rest) {
  std::string value;
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == rest.front()) return {Kind::literal, rest.substr(0, at + 1), value};
    value += rest[at] == '\\' && at + 1 < rest.size() ? unescape(rest[++at]) : rest[at];
  }
  throw InputError("a string has no closing quote");
}

Token read_symbol(std::string_view rest, std::size_t column) {
  if (std::ranges::count(long_symbols, rest.substr(0, 2)) != 0) return {Kind::symbol, rest.substr(0, 2)};
  for (const auto& [habit, python] : habits_from_c) {
    if (rest.starts_with(habit))
      throw InputError(R"(unexpected "{}" at column {} (write "{}"))", habit, column, python);
  }
  if (short_symbols.find(rest.front()) != std::string_view::npos) return {Kind::symbol, rest.substr(0, 1)};
  if (static_cast<signed char>(rest.front()) < 0) {
    throw InputError("the character at column {} is not ASCII, which only a string may hold", column);
  }
  throw InputError("unexpected character {} at column {}", string_literal(rest.substr(0, 1)), column);
}

Token read_token(std::string_view rest, std::size_t column) {
  const char first = rest.front();
  if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) return read_number(rest);
  if (is_word_letter(first)) return read_word(rest);
  return first == '"' || first == '\'' ? read_string(rest) : read_symbol(rest, column);
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  if (text.size() > limits::expression_characters)
    throw InputError("more than {} characters; shorten it", limits::expression_characters);
  std::vector<Token> tokens;
  for (std::size_t at = text.find_first_not_of(blanks); at != std::string_view::npos;) {
    Token& token = tokens.emplace_back(read_token(text.substr(at), at + 1));
    token.column = at + 1;
    at = text.find_first_not_of(blanks, at + token.text.size());
  }
  tokens.push_back({.column = text.size() + 1});
  return tokens;
}

}  // namespace rooftune::language
