// Joining stores. What is kept depends on the contents alone, so the order and the grouping do not matter.
#pragma once

#include <functional>

#include "tuner/store/store.h"

namespace rooftune {

/// What only the specs can tell.
struct MergeJudge {
  std::function<bool(const Path& file, const std::string& kernel)> is_spec_of;
  std::function<bool(const Profile&, const Result&)> is_current;
};

/// In what two versions differ. `measurement` is for results that agree in the three before it.
enum class Difference : std::uint8_t { winner, sources, spec, measurement, profile, recording };
constexpr auto enum_names(Difference /*tag*/) {
  return std::array{"winner", "sources", "spec", "measurement", "profile", "recording"};
}

struct Version {
  Path file;
  std::string summary;
};

/// Two versions of one thing, and what became of them.
struct Conflict {
  std::string device;  ///< its folder in the destination
  std::string what;    ///< such as "transpose/square" or "profile"
  std::vector<Difference> differences;
  Version kept;
  Version other;
  std::string rule;  ///< why, as a clause
};

struct MergeReport {
  std::size_t devices = 0;  ///< this and the next three count what the destination has now
  std::size_t results = 0;
  std::size_t trials = 0;
  std::size_t recordings = 0;
  std::vector<Path> written;
  std::vector<Conflict> conflicts;
};

/// Joins the sources and what the destination has. Throws an InputError, with no file changed, if one of them cannot be
/// read or the disk has no room for the outcome.
MergeReport merge_stores(const std::vector<Path>& sources, const Path& destination, const MergeJudge& judge);

}  // namespace rooftune
