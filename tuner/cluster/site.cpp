#include "tuner/cluster/site.h"

#include <sched.h>

#include <algorithm>
#include <map>
#include <utility>

#include "tuner/support/json.h"

namespace rooftune {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Introduction, version, host, cores)

std::string whereabouts(const Site& site) {
  return site.rank == 0 ? "" : formatted(" (on rank {}, {})", site.rank, site.host);
}

std::vector<int> usable_cores() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return {0};
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &mask)) cores.push_back(core);
  }
  return cores;
}

std::string encode(const Introduction& introduction) { return Json(introduction).dump(); }

Introduction decode_introduction(const std::string& text) { return Json::parse(text).get<Introduction>(); }

std::vector<Site> sites_for(const std::vector<Introduction>& ranks) {
  std::vector<Site> sites;
  std::map<std::pair<std::string, int>, std::vector<int>> users;  // the ranks that may use each core of each host
  for (const Introduction& introduction : ranks) {
    const Site site{.rank = static_cast<int>(sites.size()), .host = introduction.host};
    if (introduction.version != ranks.front().version) {
      throw EnvironmentError("the ranks must have one version of rooftune, but there are {} and {}{}",
                             ranks.front().version, introduction.version, whereabouts(site));
    }
    for (const int core : introduction.cores) users[{site.host, core}].push_back(site.rank);
    sites.push_back(site);
  }
  // Ties go to the last rank, so that rank 0, which searches, has the fewest.
  const auto claim = [&](int rank) { return std::pair(sites[rank].jobs, -rank); };
  for (const auto& [core, its_users] : users) ++sites[std::ranges::min(its_users, {}, claim)].jobs;
  return sites;
}

}  // namespace rooftune
