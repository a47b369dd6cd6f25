// What the probes and the host code that turns their times into rates must agree on.
#pragma once

namespace rooftune::probes {

constexpr int block_threads = 256;

/// A thread of a rate probe does this many instructions in each of its rounds.
constexpr int instructions_per_round = 256;

}  // namespace rooftune::probes
