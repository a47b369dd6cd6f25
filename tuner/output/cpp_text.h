// Users' names and text in generated C++.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tuner/support/scalar.h"

namespace rooftune {

/// A `//` comment on one line, which no text can end or extend.
std::string comment_line(const std::string& text, const std::string& indent = "");

/// The name, with an underscore after it if it is a C++ keyword or one of `taken`. Throws an InputError unless it is an
/// identifier.
std::string cpp_name(const std::string& name, std::initializer_list<std::string_view> taken = {});

/// Throws an InputError if two of the names are equal. `what` is like "scale.json: two problems".
void check_distinct(std::vector<std::string> names, const std::string& what);

/// `#define name value`. Throws an InputError if the value would not stay within its own line and meaning.
std::string define_line(const std::string& name, const std::string& value);

/// Braces around the values, a line each, for a struct whose members are in the order of their names.
std::string initializer_text(const Assignment& values, const std::string& indent);

}  // namespace rooftune
