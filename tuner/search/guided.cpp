#include "tuner/search/guided.h"

#include <algorithm>
#include <functional>
#include <random>
#include <set>
#include <utility>

#include "tuner/search/surrogate.h"

namespace rooftune {
namespace {

constexpr std::size_t reserve_size = 128;
constexpr std::size_t leader_count = 24;
constexpr std::size_t offspring_count = 128;
constexpr std::size_t shortlist_size = 16;
constexpr std::size_t most_neighbours = 96;
constexpr int climbing_steps = 2;

class Guided final : public Strategy {
 public:
  Guided(Space space, std::unique_ptr<Strategy> explorer, std::uint64_t seed)
      : space_(std::move(space)), explorer_(std::move(explorer)), random_(~seed), surrogate_(space_.knobs()) {}

  std::optional<Point> ask() override {
    refill_reserve();
    if (reserve_.empty()) return std::nullopt;
    Point point = surrogate_.is_ready() ? most_promising() : reserve_.front();
    proposed_.insert(point);
    std::erase(reserve_, point);
    if (!heard_unasked_.contains(point)) surrogate_.expect(point);
    return point;
  }

  void tell(const Point& point, std::optional<double> seconds) override {
    if (!proposed_.contains(point)) heard_unasked_.insert(point);
    surrogate_.observe(point, seconds);
  }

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

  /// Rates a broad sample, then climbs from the best of it.
  Point most_promising() {
    surrogate_.update();
    const std::vector<Point> ranking = surrogate_.ranking();
    std::vector<Point> candidates = neighbours(ranking.front());
    candidates.insert(candidates.end(), reserve_.begin(), reserve_.end());
    for (std::size_t count = 0; count < offspring_count; ++count) candidates.push_back(offspring(ranking));
    shortlist(std::move(candidates));
    for (int step = 0; step < climbing_steps && !shortlist_.empty(); ++step) shortlist(neighbours(shortlist_.front()));
    return shortlist_.empty() ? reserve_.front() : shortlist_.front();
  }

  /// Keeps the most promising untried, valid points among the candidates and those kept before.
  void shortlist(std::vector<Point> candidates) {
    candidates.insert(candidates.end(), shortlist_.begin(), shortlist_.end());
    std::erase_if(candidates,
                  [&](const Point& point) { return proposed_.contains(point) || heard_unasked_.contains(point); });
    const Vector promise = surrogate_.promise(candidates);
    std::vector<Rated> rated(candidates.size());
    for (std::size_t i = 0; i < rated.size(); ++i) rated[i] = {promise[i], std::move(candidates[i])};
    std::ranges::sort(rated, std::greater());

    const std::vector<Point> known_valid = std::exchange(shortlist_, {});
    for (const auto& [rating, point] : rated) {
      if (shortlist_.size() == shortlist_size) break;
      if (std::ranges::count(shortlist_, point) > 0) continue;
      if (std::ranges::count(known_valid, point) > 0 || is_valid(point)) shortlist_.push_back(point);
    }
  }

  [[nodiscard]] bool is_valid(const Point& point) const { return space_.find(space_.configuration(point)) == point; }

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
  Surrogate surrogate_;
  std::set<Point> proposed_;
  std::set<Point> heard_unasked_;  ///< proposed only for completeness, when the model has no candidate
  std::vector<Point> reserve_;     ///< from the explorer, and not yet proposed
  std::vector<Point> shortlist_;   ///< most promising first
};

}  // namespace

std::unique_ptr<Strategy> make_guided(const Space& space, std::unique_ptr<Strategy> explorer, std::uint64_t seed) {
  return std::make_unique<Guided>(space, std::move(explorer), seed);
}

}  // namespace rooftune
