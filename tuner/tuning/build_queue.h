// The builds that wait for a compile worker: which goes next, and which go with it.
#pragma once

#include <list>
#include <map>
#include <set>

#include "tuner/tuning/compile_costs.h"

namespace rooftune {

enum class Urgency : std::uint8_t {
  now,    ///< a build on its own, which something waits for
  soon,   ///< one of the many of a search
  later,  ///< one that a search has yet to ask for
};

struct BuildTerms {
  Urgency urgency = Urgency::now;
  double patience_seconds = 0;  ///< it gets at least this long, however quick its siblings are
};

/// The builds that have the same sources, flags and compiler.
struct Siblings {
  Build common;                            ///< without a plan
  std::set<std::string_view> identifiers;  ///< in its sources
  CompileCosts costs;
  bool share_macros = false;  ///< some have had the same macros and different programs
};

struct QueuedBuild {
  std::uint64_t ticket = 0;
  BuildTerms terms;
  Siblings* siblings = nullptr;
  Plan plan;
  std::string program;  ///< equal for builds that compile the same code
  bool goes_alone = false;
};

class BuildQueue {
 public:
  void add(std::uint64_t ticket, Build build, BuildTerms terms);

  /// Puts a build that was taken at the front again, to be compiled alone.
  void retry(QueuedBuild build);

  /// Null unless it waits.
  QueuedBuild* find(std::uint64_t ticket);
  void remove(std::uint64_t ticket);

  [[nodiscard]] std::size_t size() const { return waiting_.size(); }

  /// The first of the most urgent, or null. A build whose program is `compiling` waits, and then finds it in the cache.
  [[nodiscard]] const QueuedBuild* next(const std::set<std::string>& compiling) const;

  /// Takes the next build, with the siblings that can share its program and still leave work for the other workers.
  std::vector<QueuedBuild> take(std::set<std::string> compiling, std::size_t workers);

 private:
  std::map<std::string, Siblings> siblings_;
  std::list<QueuedBuild> waiting_;
};

}  // namespace rooftune
