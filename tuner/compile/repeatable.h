// A source that one program includes several times, each in a namespace and with macros of its own.
#pragma once

#include <optional>

#include "tuner/protocol/sources.h"

namespace rooftune {

struct Repeatable {
  std::map<std::string, std::string> files;  ///< without `#pragma once` and C linkage
  std::set<std::string> macros;              ///< those that they define
  std::set<std::string> overridden;          ///< those that they would redefine or undefine, if they were given them
};

/// Nothing if the sources cannot be repeated. `leading` is their `leading_includes`, which precede the namespaces.
std::optional<Repeatable> make_repeatable(const Sources& sources, const std::string& leading);

/// `text` in a namespace, after which the macros are as they were before. If they cannot be, it does not compile.
std::string enclose(const std::string& text, const std::string& name, const Repeatable& source);

}  // namespace rooftune
