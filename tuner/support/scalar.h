// The values of knobs and of a problem's fields.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>

namespace rooftune {

using Scalar = std::variant<bool, std::int64_t, double, std::string>;

/// A value for each name: a configuration's knobs, or a problem's fields.
using Assignment = std::map<std::string, Scalar>;

/// As `--set` takes it: `true`, `64`, `0.5`, `padded`.
std::string to_text(const Scalar& value);

/// `layout=padded tile=32`, on one line.
std::string to_text(const Assignment& values);

/// The value as a C++ constant: an `int` where it fits, and a `rooftune::Choice` for a string.
std::string to_constant(const Scalar& value);

/// The members of a `Config` type, a line each, indented by two spaces.
std::string config_members(const Assignment& knobs);

}  // namespace rooftune
