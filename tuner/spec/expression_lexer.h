// From an expression's text to its tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tuner/support/scalar.h"

namespace rooftune::language {

struct Token {
  enum class Kind : std::uint8_t { literal, name, symbol, end };

  Kind kind = Kind::end;  ///< keywords are symbols
  std::string_view text;
  Scalar value;  ///< of a literal
  std::size_t column = 0;
};

/// The tokens view `text`, and the last is of kind `end`. Throws an InputError.
std::vector<Token> tokenize(std::string_view text);

}  // namespace rooftune::language
