#include "tuner/cluster/site.h"

#include <sched.h>

#include <algorithm>
#include <map>
#include <utility>

#include "tuner/support/hash.h"
#include "tuner/support/json.h"

namespace rooftune {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Introduction, version, host, cores, arguments)

namespace {

void check_agreement(const Introduction& first, const Introduction& other, const Site& site) {
  if (other.version != first.version) {
    throw EnvironmentError("the ranks must have one version of rooftune, but there are {} and {}{}", first.version,
                           other.version, whereabouts(site));
  }
  if (other.arguments != first.arguments) {
    throw InputError(
        "the ranks share one tune, but its arguments differ{}: give all the same, or set ROOFTUNE_MPI=off to make each "
        "a tune of its own",
        whereabouts(site));
  }
}

}  // namespace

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

std::string arguments_digest(char* const* words) {
  std::string result;
  while (*++words != nullptr) result = digest({result, *words});
  return result;
}

std::string encode(const Introduction& introduction) { return Json(introduction).dump(); }

Introduction decode_introduction(const std::string& text) { return Json::parse(text).get<Introduction>(); }

std::vector<Site> sites_for(const std::vector<Introduction>& ranks) {
  std::vector<Site> sites;
  std::map<std::pair<std::string, int>, std::vector<int>> users;  // the ranks that may use each core of each host
  for (const Introduction& introduction : ranks) {
    const Site site{.rank = static_cast<int>(sites.size()), .host = introduction.host};
    check_agreement(ranks.front(), introduction, site);
    for (const int core : introduction.cores) users[{site.host, core}].push_back(site.rank);
    sites.push_back(site);
  }
  // Ties go to the last rank, so that rank 0, which searches, has the fewest.
  const auto claim = [&](int rank) { return std::pair(sites[rank].jobs, -rank); };
  for (const auto& [core, its_users] : users) ++sites[std::ranges::min(its_users, {}, claim)].jobs;
  return sites;
}

}  // namespace rooftune
