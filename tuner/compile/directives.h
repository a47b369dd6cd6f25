// Reading a source's preprocessor directives, without evaluating them.
#pragma once

#include <string_view>

namespace rooftune {

struct Directive {
  std::string_view word;     ///< such as "ifdef"
  std::string_view operand;  ///< the macro's or the file's name, if it takes one
  std::string_view rest;     ///< all that follows the word
};

/// Takes the line that `text` starts with, and its continuations. The word is empty if it is no directive.
Directive take_line(std::string_view& text);

/// Takes the next directive, unless code comes first. One that opens a comment counts as code. The last word is "end".
Directive take_directive(std::string_view& text);

}  // namespace rooftune
