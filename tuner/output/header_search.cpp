#include "tuner/output/header_search.h"

namespace rooftune {

const char* const search_code = R"(namespace dispatching {

// As in the store, cards of one model may differ by 5% in memory.
constexpr bool same_model(const Gpu& first, const Gpu& second) {
  return first.name == second.name && first.facts.compute_capability == second.facts.compute_capability &&
         first.facts.sm_count == second.facts.sm_count && 20 * first.memory_bytes >= 19 * second.memory_bytes &&
         20 * second.memory_bytes >= 19 * first.memory_bytes;
}

// What a configuration's machine code needed when it was tuned.
struct Footprint {
  long long static_shared_bytes = 0;
  long long most_threads = 1024;  // that a block has registers for
};

// The footprint says nothing of a launch that the tuned problem left out.
constexpr bool can_launch(const LaunchShape& shape, const DeviceFacts& device, bool was_tuned, Footprint footprint) {
  if (!was_tuned) footprint = {};
  const long long threads = 1LL * shape.block.x * shape.block.y * shape.block.z;
  const auto is_within = [](long long count, long long most) { return 1 <= count && count <= most; };
  return !shape.enabled ||
         (is_within(threads, device.max_threads_per_block) && threads <= footprint.most_threads &&
          footprint.static_shared_bytes + shape.shared_bytes <= device.max_shared_bytes &&
          is_within(shape.grid.x, 2147483647) && is_within(shape.grid.y, 65535) && is_within(shape.grid.z, 65535));
}

// A product of ratios orders sizes as the sum of their logarithms does, and is a constant expression.
struct Distance {
  double larger = 1;
  double smaller = 1;
  double tuned_product = 1;

  constexpr Distance with(long long asked, long long tuned) const {
    const double first = static_cast<double>(asked < 1 ? 1 : asked);
    if (tuned <= 1) return {larger * first, smaller, tuned_product};
    const double second = static_cast<double>(tuned);
    return {larger * (first > second ? first : second), smaller * (first < second ? first : second),
            tuned_product * second};
  }
  constexpr double factor() const { return larger / smaller; }
  // The factor times the asked sizes: the same order, for half the work and no division at run time.
  constexpr double rank() const { return larger * (larger * (1 / tuned_product)); }
};

// The winners of other sizes that a winner never had to beat, since its own size does not allow them. At a size that
// allows one, as an aligned size allows wide loads, it counts as this much further away.
template <class... Configs>
struct Rivals {};
inline constexpr double unmet_rival_factor = 64;

template <class... Tunings>
struct Group {};

// `Winners` and `Defaults` are groups, and so is each of `Models`: the winners of one device.
template <class Rules, class Winners, class Defaults, class... Models>
struct Table {};

template <class Config>
struct Suitability {
  bool is_known = false;
  bool holds = false;
};

// One call of dispatch. A configuration may come up several times in it, but is judged once.
template <class Problem, class... Configs>
struct Request {
  const Gpu& gpu;
  const Problem& problem;
  DispatchOptions options;
  struct : Suitability<Configs>... {
  } judged{};
};

template <class Rules, class Config, class Request>
constexpr bool suits(Request& request) {
  Suitability<Config>& known = request.judged;
  if (!known.is_known) {
    known = {true, Rules::template suits<Config>(request.problem, request.gpu.facts, request.options.any_layout)};
  }
  return known.holds;
}

inline constexpr double out_of_reach = 1e300;

// The rank by distance, but 0 for the very problem. `tier` is nearest_size, other_device or by_default.
template <class Rules, Fit tier, class Tuning, class Request>
constexpr double rank_of(const Request& request, [[maybe_unused]] double by_distance) {
  if (!Rules::same_code(request.problem, Tuning::problem)) return out_of_reach;
  if constexpr (Tuning::is_tuned) {
    if (tier == Fit::other_device && same_model(request.gpu, Tuning::tuned_on)) return out_of_reach;
    if (Tuning::is_warm != request.options.warm_cache) return out_of_reach;
    if (Rules::same_problem(request.problem, Tuning::problem)) return 0;
    return Tuning::serves_other_sizes ? by_distance : out_of_reach;
  } else {
    return 1;
  }
}

template <int count>
struct Ranks {
  double of[static_cast<unsigned>(count)];

  // By halves, since in a loop each comparison would wait for the one before.
  template <int first = 0, int size = count>
  constexpr double least() const {
    if constexpr (size == 1) {
      return of[first];
    } else {
      const double left = least<first, size / 2>();
      const double right = least<first + size / 2, size - size / 2>();
      return left < right ? left : right;
    }
  }
};

// The distances come before any branch, so that the compiler computes once what they have in common.
template <class Rules, Fit tier, class... Tunings, class Request>
[[gnu::flatten]] constexpr Ranks<int{sizeof...(Tunings)}> rank_all(const Request& request) {
  Ranks<int{sizeof...(Tunings)}> ranks{{Rules::distance(request.problem, Tunings::problem).rank()...}};
  double* rank = ranks.of;
  ((*rank = rank_of<Rules, tier, Tunings>(request, *rank), ++rank), ...);
  return ranks;
}

template <class Rules, class Request, class... Configs>
constexpr bool suits_any(Rivals<Configs...>, [[maybe_unused]] Request& request) {
  return (suits<Rules, Configs>(request) || ...);
}

template <class Answer>
inline constexpr bool can_decline = false;
template <>
inline constexpr bool can_decline<Visited> = true;

template <class Tuning, class Visit>
constexpr bool offer(Visit& visit) {
  Tuning tuning{};
  if constexpr (can_decline<decltype(visit(tuning))>) {
    return visit(tuning) == Visited::taken;
  } else {
    visit(tuning);
    return true;
  }
}

// No match if the candidate was not taken, and then its rank is worse now.
template <class Rules, Fit tier, class Tuning, class Request, class Visit>
constexpr Match try_candidate(double& rank, bool& has_handicap, Request& request, Visit& visit) {
  using Config = typename Tuning::Config;
  bool is_allowed = suits<Rules, Config>(request);
  if constexpr (Tuning::is_tuned) {
    if (is_allowed && !has_handicap && rank > 0 && suits_any<Rules>(typename Tuning::UnmetRivals{}, request)) {
      rank *= unmet_rival_factor;
      has_handicap = true;
      return {};
    }
  }
  const bool has_run_so = tier == Fit::nearest_size && rank == 0;
  is_allowed = is_allowed &&
               (has_run_so || Rules::template launches<Tuning>(request.problem, request.gpu.facts));
  if (!is_allowed || !offer<Tuning>(visit)) {
    rank = out_of_reach;
    return {};
  }
  if (has_run_so) return {Fit::exact};
  return {tier, Tuning::is_tuned ? Rules::distance(request.problem, Tuning::problem).factor() : 1};
}

template <class Rules, Fit tier, class Request, class Visit>
constexpr Match visit_nearest(Group<>, Request&, Visit&) {
  return {};
}

// Ranking is cheaper than the conditions, so those are checked only for the best that is left.
template <class Rules, Fit tier, class... Tunings, class Request, class Visit>
constexpr Match visit_nearest(Group<Tunings...>, Request& request, Visit& visit) {
  auto ranks = rank_all<Rules, tier, Tunings...>(request);
  bool handicaps[sizeof...(Tunings)]{};
  while (true) {
    const double least = ranks.least();
    if (least == out_of_reach) return {};
    int index = -1;
    Match match;
    if (((ranks.of[++index] <= least &&
          (match = try_candidate<Rules, tier, Tunings>(ranks.of[index], handicaps[index], request, visit))) || ...)) {
      return match;
    }
  }
}

template <class First, class... Others>
constexpr bool is_for(Group<First, Others...>, const Gpu& gpu) {
  return same_model(gpu, First::tuned_on);
}

template <class Rules, class Winners, class Defaults, class... Models, class Request, class Visit>
constexpr Match visit_best(Table<Rules, Winners, Defaults, Models...>, Request request, Visit& visit) {
  if (request.gpu.facts.sm_count < 1 || !Rules::is_possible(request.problem, request.gpu.facts)) return {};
  Match match;
  [[maybe_unused]] const auto visit_if_own = [&](auto model) {
    if (!match && is_for(model, request.gpu)) match = visit_nearest<Rules, Fit::nearest_size>(model, request, visit);
  };
  (visit_if_own(Models{}), ...);
  if (!match) match = visit_nearest<Rules, Fit::other_device>(Winners{}, request, visit);
  return match ? match : visit_nearest<Rules, Fit::by_default>(Defaults{}, request, visit);
}

template <class Rules, class... Tunings, class Problem, class Visit>
constexpr void visit_each(Group<Tunings...>, [[maybe_unused]] const DeviceFacts& device,
                          [[maybe_unused]] const Problem& problem, [[maybe_unused]] Visit& visit) {
  (visit(Tunings{}, Rules::same_code(problem, Tunings::problem) &&
                        Rules::template suits<typename Tunings::Config>(problem, device, true) &&
                        Rules::template launches<Tunings>(problem, device)),
   ...);
}

}  // namespace dispatching
)";

}  // namespace rooftune
