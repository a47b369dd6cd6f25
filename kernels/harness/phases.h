// One launch in four takes longer, counted over the whole process, and an application pays the mean. Any four samples
// make a multiple of four launches. So with one more launch after every fourth sample, the samples i, i + 4, i + 8 and
// i + 12 meet each phase once, however many launches the work has and whatever came before.
#pragma once

namespace rooftune::harness {

constexpr int launch_phases = 4;

/// The most that the phase adds to a sample.
constexpr double slow_launch_seconds = 1e-6;

/// In longer work the phase is lost in the noise.
constexpr double short_work_seconds = 200 * slow_launch_seconds;

}  // namespace rooftune::harness
