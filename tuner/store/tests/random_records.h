// Records drawn from a seed, for tests of what must hold for all of them.
#pragma once

#include <random>

#include "tuner/store/records.h"
#include "tuner/support/tests/testing.h"
#include "tuner/support/text.h"

namespace rooftune::testing {

class RandomRecords {
 public:
  explicit RandomRecords(std::uint64_t seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }
  bool flip() { return below(2) == 0; }

  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return *(items.begin() + below(static_cast<int>(items.size())));
  }

  std::string text() {
    std::string words;
    for (int count = below(4); count > 0; --count) {
      words += one_of({"a", "\"", "\\", "\n", "\r", "\t", "é", "🙂", "}", "\"times\": [", "\"key\":", " ", "1"});
    }
    return words;
  }

  Scalar scalar() {
    return one_of<Scalar>({flip(), below(5) - 2, static_cast<std::int64_t>(random_()), INT64_MIN, below(3) * 1.0,
                           std::ldexp(static_cast<double>(random_()), below(200) - 150), text()});
  }

  /// It has at most six figures, which is what winners files keep. Equal times are common.
  double seconds() { return std::stod(formatted("{}e-{}", flip() ? 1 + below(2) : 1 + below(999'999), 6 + below(2))); }

  Trial trial() {
    Trial trial{.idle_knobs = std::vector(below(2), text()),
                .outcome = flip() ? Outcome::correct : static_cast<Outcome>(below(7)),
                .detail = text(),
                .clock_dropped = flip(),
                .card_was_shared = flip(),
                .serves_other_sizes = flip(),
                .changes_layout = flip(),
                .card = below(3),
                .resources = {.registers = below(256), .shared_bytes = below(50'000)},
                .compile_seconds = seconds(),
                .fingerprint = std::to_string(random_()),
                .code_digest = text(),
                .output_signature = text(),
                .warnings = std::vector(below(3), text())};
    for (int knob = below(4); knob > 0; --knob)
      trial.configuration[one_of({"tile", "key", "seconds", "timing"})] = scalar();
    if (trial.outcome != Outcome::correct) return trial;
    trial.timing = {seconds(), seconds(), seconds()};
    if (flip()) trial.data_seconds[one_of({"seconds", "noise"})] = seconds();
    return trial;
  }

  Trial correct_trial() {
    while (true) {
      if (Trial drawn = trial(); drawn.timing) return drawn;
    }
  }

  /// Of one of a few problems, so that they collide.
  Result result() {
    Result result{.subject = {.kernel = one_of({"scale", "sum"}),
                              .problem = one_of({"small", "large"}),
                              .fields = {{"n", scalar()}},
                              .has_reference = flip(),
                              .cache = one_of({CacheMode::cold, CacheMode::cold, CacheMode::warm}),
                              .compiler = text(),
                              .spec_digest = one_of({"old", "new"})},
                  .baseline = trial(),
                  .bound = {.floor_seconds = seconds(), .attainable_seconds = seconds()},
                  .outcomes = {{"correct", below(3)}},
                  .failures = std::vector(below(2), trial()),
                  .knob_times = {{"tile", {{scalar(), seconds()}}}},
                  .warnings = std::vector(below(2), text()),
                  .knob_pairs = {{.first = text(), .second = "times", .times = {{scalar(), scalar(), seconds()}}}},
                  .stop = static_cast<Stop>(below(6))};
    result.subject.spec = result.subject.kernel;
    if (below(5) > 0) result.winner = correct_trial();
    return result;
  }

  /// Of one of a few models, two of which share a name.
  Profile profile() {
    Profile profile = example_profile();
    profile.device.sm_count = one_of({100, 100, 100, 80});
    profile.device.memory_bytes -= flip() ? 100'000'000 : 0;
    profile.origin = one_of({Origin::measured, Origin::measured, Origin::measured, Origin::replay});
    profile.driver = one_of({"12.8", "13.0"});
    profile.roofs.dram_copy_bytes_per_second += below(2) * 1e9;
    return profile;
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace rooftune::testing
