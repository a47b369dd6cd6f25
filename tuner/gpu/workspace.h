// The memory and code that kernels under test are given. Both are kept from one to the next: all are timed on the same
// pages, and loading a large cubin takes longer than the rest of a trial.
#pragma once

#include <list>
#include <map>
#include <string>

#include "tuner/gpu/module.h"

namespace rooftune {

/// A buffer's bytes, between two guard bands that touch them.
struct Region {
  Span before;
  Span data;
  Span after;
};

class Workspace {
 public:
  /// Valid until the same name is asked for again.
  Region region(const std::string& name, std::int64_t bytes);

  /// Code that could carry state from one configuration to another is loaded afresh.
  std::shared_ptr<const Module> module_of(const Executable& executable);

 private:
  struct Loaded {
    std::string cubin_digest;
    std::shared_ptr<const Module> module;
  };

  std::map<std::string, DeviceMemory> allocations_;
  std::list<Loaded> modules_;  ///< the latest used first
};

}  // namespace rooftune
