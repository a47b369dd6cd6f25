// What a launch costs goes through a cycle of four, counted over the whole process, with up to a microsecond between
// its phases. An application pays the mean. Any four samples make a multiple of four launches. So with one more launch
// after every fourth sample, the samples i, i + 4, i + 8 and i + 12 meet each phase once, whatever came before and
// however many launches the work has. That number is not known: some clears and copies are launches too.
#pragma once

namespace rooftune::harness {

constexpr int launch_phases = 4;

/// In longer work the phase is lost in the noise.
constexpr double short_work_seconds = 200e-6;

}  // namespace rooftune::harness
