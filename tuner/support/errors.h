// Bad input and a broken environment are exceptions. A candidate's failure is not: see Outcome.
#pragma once

#include <stdexcept>

#include "tuner/support/text.h"

namespace rooftune {

/// An error whose message is written for the user: what was wrong, where, and what to do.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments)
      : std::runtime_error(format_arguments(pattern, fmt::make_format_args(arguments...))) {}
};

/// A spec, file or argument that cannot be used. Exit code 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// No usable GPU or toolkit. Exit code 3.
class EnvironmentError : public Error {
 public:
  using Error::Error;
};

/// The GPU has too little free memory, which may be another program's doing. Exit code 3.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// SIGINT or SIGTERM arrived. Exit code 130.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace rooftune
