// Finding the knobs that change nothing, in time that is linear in the size of the sweep.
#include <random>

#include "tuner/support/hash_index.h"
#include "tuner/tuning/knob_analysis.h"

namespace rooftune {
namespace {

/// A partial sweep needs this many pairs that differ only in a knob to call it dead.
constexpr std::size_t pairs_for_dead_knob = 20;

class Firsts {
 public:
  /// The first trial that came with this hash.
  const Brief& with(std::uint64_t hash, const Brief& trial) {
    const auto [number, is_new] = hashes_.add(hash);
    if (is_new) trials_.push_back(&trial);
    return *trials_[number];
  }

 private:
  HashIndex hashes_;
  std::vector<const Brief*> trials_;
};

/// By knob. Only one that differs between two trials with the same code can be dead, and most sweeps have none.
std::vector<bool> suspects_in(const Briefs& trials, std::size_t knobs) {
  std::vector<bool> suspects(knobs);
  Firsts firsts;
  for (const Brief& trial : trials) {
    if (trial.code == 0) continue;
    const Brief& first = firsts.with(trial.code, trial);
    for (std::size_t knob = 0; &first != &trial && knob < knobs; ++knob) {
      if (first.point[knob] != trial.point[knob]) suspects[knob] = true;
    }
  }
  return suspects;
}

/// Zobrist hashing: each value of each knob has a random key, and a configuration is the sum of its values' keys. So a
/// subtraction gives the hash of everything but one knob.
struct Keys {
  std::vector<std::vector<std::uint64_t>> values;  ///< by knob
  std::vector<std::uint64_t> sums;                 ///< by trial
};

Keys keys_of(const Briefs& trials, const Space& space) {
  std::mt19937_64 random(trials.size());
  Keys keys;
  for (const Knob& knob : space.knobs()) {
    std::ranges::generate(keys.values.emplace_back(knob.values.size()), std::ref(random));
  }
  for (const Brief& trial : trials) {
    std::uint64_t& sum = keys.sums.emplace_back();
    for (std::size_t knob = 0; knob < trial.point.size(); ++knob) sum += keys.values[knob][trial.point[knob]];
  }
  return keys;
}

/// Constraints can leave a value with no pair, and then nothing is known about it. A knob that wakes others is alive.
bool is_dead(std::size_t knob, const Briefs& trials, const Keys& keys, std::size_t pairs_needed) {
  const std::vector<std::uint64_t>& own = keys.values[knob];
  Firsts firsts;
  std::vector<bool> is_compiled(own.size());
  std::vector<bool> is_paired(own.size());
  std::size_t pairs = 0;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const Brief& trial = trials[index];
    const Brief& first = firsts.with(keys.sums[index] - own[trial.point[knob]], trial);
    if (first.code != trial.code || first.idle_knobs != trial.idle_knobs) return false;
    if (trial.code == 0) continue;
    is_compiled[trial.point[knob]] = true;
    if (&first == &trial) continue;
    is_paired[first.point[knob]] = is_paired[trial.point[knob]] = true;
    ++pairs;
  }
  return pairs >= pairs_needed && is_paired == is_compiled;
}

}  // namespace

std::vector<std::string> dead_knobs(const Subject& subject, const Space& space, const Briefs& trials) {
  const std::vector<bool> suspects = suspects_in(trials, space.knobs().size());
  if (suspects == std::vector<bool>(suspects.size())) return {};
  const std::size_t pairs_needed = subject.valid_configurations == trials.size() ? 1 : pairs_for_dead_knob;
  const Keys keys = keys_of(trials, space);
  std::vector<std::string> dead;
  for (const std::uint32_t knob : knobs_by_name(space)) {
    if (suspects[knob] && is_dead(knob, trials, keys, pairs_needed)) dead.push_back(space.knobs()[knob].name);
  }
  return dead;
}

}  // namespace rooftune
