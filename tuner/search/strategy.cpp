#include "tuner/search/strategy.h"

#include <random>
#include <utility>

#include "tuner/search/guided.h"
#include "tuner/support/hash.h"
#include "tuner/support/hash_index.h"

namespace rooftune {
namespace {

class Exhaustive final : public Strategy {
 public:
  explicit Exhaustive(Space space) : space_(std::move(space)) {}

  std::optional<Point> ask() override {
    if (!started_) {
      last_ = space_.first();
      started_ = true;
    } else if (last_) {
      last_ = space_.next(*last_);
    }
    return last_;
  }

  void tell(const Point& /*point*/, std::optional<double> /*seconds*/) override {}

 private:
  Space space_;
  bool started_ = false;
  std::optional<Point> last_;
};

/// Draws from all combinations, which needs no preparation. When new valid points become scarce, it spends as much
/// effort on a census as the draws have wasted, and doubles both until one pays off.
class Random final : public Strategy {
 public:
  Random(Space space, std::uint64_t seed) : space_(std::move(space)), random_(seed) {}

  std::optional<Point> ask() override {
    while (count_ != proposed_.size()) {
      std::optional<Point> point = census_ ? census_->draw(random_) : space_.draw(random_);
      if (point && proposed_.add(hash_of(*point)).second) return point;
      if (!census_ && ++wasted_draws_ == next_census_at_) {
        census_ = space_.census(wasted_draws_ * steps_per_draw);
        if (census_) count_ = space_.count();
        next_census_at_ *= 2;
      }
    }
    return std::nullopt;
  }

  void tell(const Point& /*point*/, std::optional<double> /*seconds*/) override {}

 private:
  static constexpr std::uint64_t steps_per_draw = 16;  ///< a draw sets every knob, and a step only one

  Space space_;
  std::mt19937_64 random_;
  HashIndex proposed_;
  std::optional<Census> census_;
  std::optional<std::uint64_t> count_;
  std::uint64_t wasted_draws_ = 0;
  std::uint64_t next_census_at_ = 1024;
};

}  // namespace

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, const Space& space, std::uint64_t seed,
                                        const std::vector<Prior>& priors) {
  if (kind == StrategyKind::exhaustive) return std::make_unique<Exhaustive>(space);
  auto random = std::make_unique<Random>(space, seed);
  if (kind == StrategyKind::random) return random;
  return make_guided(space, std::move(random), seed, priors);
}

}  // namespace rooftune
