#include "tuner/search/guided.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <utility>

#include "tuner/search/compile_cost.h"
#include "tuner/search/opening.h"
#include "tuner/search/surrogate.h"
#include "tuner/support/hash.h"
#include "tuner/support/hash_index.h"

namespace rooftune {
namespace {

constexpr std::size_t reserve_size = 128;
constexpr std::size_t leader_count = 24;
constexpr std::size_t offspring_count = 128;
constexpr std::size_t shortlist_size = 16;
constexpr std::size_t most_neighbours = 96;
constexpr std::size_t most_suggestions = 96;
constexpr std::size_t openings_per_unsuggested = 4;
constexpr int climbing_steps = 2;

/// The hints' valid leaders: every first, then every second, and so on.
std::vector<Point> suggestions_of(const std::vector<Hint>& hints, const Space& space) {
  std::multimap<std::size_t, Point> by_place;
  for (const Hint& hint : hints) {
    for (std::size_t place = 0; Point& point : hint.leaders(space.baseline(), most_suggestions)) {
      if (space.contains(point)) by_place.emplace(place++, std::move(point));
    }
  }
  std::vector<Point> points;
  for (const auto& [place, point] : by_place) {
    if (points.size() < most_suggestions && std::ranges::count(points, point) == 0) points.push_back(point);
  }
  return points;
}

bool are_neighbours(const Point& first, const Point& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0, std::plus(), std::not_equal_to()) <= 1;
}

class Guided final : public Strategy {
 public:
  Guided(Space space, std::unique_ptr<Strategy> explorer, std::uint64_t seed, std::vector<Hint> hints)
      : space_(std::move(space)),
        explorer_(std::move(explorer)),
        random_(~seed),
        suggestions_(suggestions_of(hints, space_)),
        opening_(space_.knobs()),
        surrogate_(space_.knobs(), std::move(hints)),
        compile_cost_(space_.knobs()) {}

  std::optional<Point> ask() override {
    refill_reserve();
    if (reserve_.empty()) return std::nullopt;
    Point point = surrogate_.is_ready() ? most_promising() : opening();
    proposed_.insert(point);
    opening_.note(point);
    std::erase(reserve_, point);
    if (!heard_unasked_.contains(hash_of(point))) surrogate_.expect(point);
    return point;
  }

  void tell(const Point& point, std::optional<double> seconds) override {
    if (!proposed_.contains(point)) heard_unasked_.add(hash_of(point));
    surrogate_.observe(point, seconds);
  }

  void charge(const Point& point, double compile_seconds) override { compile_cost_.observe(point, compile_seconds); }

 private:
  using Rated = std::pair<float, Point>;

  /// The explorer names every valid point once, so an empty reserve means that all were proposed.
  void refill_reserve() {
    while (reserve_.size() < reserve_size) {
      std::optional<Point> point = explorer_->ask();
      if (!point) return;
      if (!proposed_.contains(*point)) reserve_.push_back(std::move(*point));
    }
  }

  /// Before there is a model: suggestions that are unlike each other, and other points in case those mislead.
  [[nodiscard]] Point opening() const {
    const auto suggestion = std::ranges::find_if(suggestions_, [&](const Point& point) {
      return std::ranges::none_of(proposed_, [&](const Point& other) { return are_neighbours(point, other); });
    });
    if (suggestion != suggestions_.end() && (proposed_.size() + 1) % openings_per_unsuggested != 0) return *suggestion;
    return std::ranges::max(reserve_, {}, [&](const Point& point) { return opening_.appeal(point); });
  }

  /// Rates a broad sample, then climbs from the best of it.
  Point most_promising() {
    surrogate_.update();
    const std::vector<Point> ranking = surrogate_.ranking();
    std::vector<Point> candidates = neighbours(ranking.front());
    candidates.insert(candidates.end(), reserve_.begin(), reserve_.end());
    candidates.insert(candidates.end(), suggestions_.begin(), suggestions_.end());
    for (std::size_t count = 0; count < offspring_count; ++count) candidates.push_back(offspring(ranking));
    shortlist(std::move(candidates));
    for (int step = 0; step < climbing_steps && !shortlist_.empty(); ++step) shortlist(neighbours(shortlist_.front()));
    return shortlist_.empty() ? reserve_.front() : shortlist_.front();
  }

  /// Keeps the untried, valid points that promise most for their cost, among the candidates and those kept before.
  void shortlist(std::vector<Point> candidates) {
    candidates.insert(candidates.end(), shortlist_.begin(), shortlist_.end());
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    std::erase_if(candidates, [&](const Point& point) {
      return proposed_.contains(point) || heard_unasked_.contains(hash_of(point)) || !space_.contains(point);
    });
    const Vector promise = surrogate_.promise(candidates);
    std::vector<Rated> rated;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      // The full cost would starve the unrolled variants that often win.
      const float rating = promise[i] / std::sqrt(compile_cost_.of(candidates[i]));
      rated.emplace_back(rating, std::move(candidates[i]));
    }
    std::ranges::sort(rated, std::greater());
    shortlist_.resize(std::min(rated.size(), shortlist_size));
    for (std::size_t i = 0; i < shortlist_.size(); ++i) shortlist_[i] = std::move(rated[i].second);
  }

  /// The points that differ in one knob, or a sample if they are many. They may break conditions.
  std::vector<Point> neighbours(const Point& point) {
    std::vector<std::pair<std::size_t, std::uint32_t>> moves;
    for (std::size_t knob = 0; knob < point.size(); ++knob) {
      const std::size_t values = value_count(knob);
      const std::size_t tried = std::min(values, most_neighbours);
      for (std::size_t i = 0; i < tried; ++i) moves.emplace_back(knob, tried == values ? i : below(values));
    }
    std::ranges::shuffle(moves, random_);
    std::vector<Point> points(std::min(moves.size(), most_neighbours), point);
    for (std::size_t i = 0; i < points.size(); ++i) points[i][moves[i].first] = moves[i].second;
    return points;
  }

  /// A cross of two leaders, with about two knobs changed at random. It may break conditions.
  Point offspring(const std::vector<Point>& ranking) {
    const std::size_t leaders = std::min(leader_count, ranking.size());
    Point child = ranking[below(leaders)];
    const Point& other = ranking[below(leaders)];
    for (std::size_t knob = 0; knob < child.size(); ++knob) {
      if (below(3) == 0) child[knob] = other[knob];
      if (below(child.size()) < 2) child[knob] = static_cast<std::uint32_t>(below(value_count(knob)));
    }
    return child;
  }

  [[nodiscard]] std::size_t value_count(std::size_t knob) const { return space_.knobs()[knob].values.size(); }
  std::size_t below(std::size_t limit) { return random_() % limit; }

  Space space_;
  std::unique_ptr<Strategy> explorer_;
  std::mt19937_64 random_;
  std::vector<Point> suggestions_;  ///< from the priors, best first
  Opening opening_;
  Surrogate surrogate_;
  CompileCost compile_cost_;
  std::set<Point> proposed_;
  HashIndex heard_unasked_;       ///< proposed only for completeness, when the model has no candidate
  std::vector<Point> reserve_;    ///< from the explorer, and not yet proposed
  std::vector<Point> shortlist_;  ///< most promising first
};

}  // namespace

std::unique_ptr<Strategy> make_guided(const Space& space, std::unique_ptr<Strategy> explorer, std::uint64_t seed,
                                      const std::vector<Prior>& priors) {
  std::vector<Hint> hints;
  for (const Prior& prior : priors) {
    if (Hint hint(prior, space.knobs()); !hint.is_empty()) hints.push_back(std::move(hint));
  }
  return std::make_unique<Guided>(space, std::move(explorer), seed, std::move(hints));
}

}  // namespace rooftune
