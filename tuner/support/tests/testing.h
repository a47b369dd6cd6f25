// What the tests of every part share.
#pragma once

#include <functional>
#include <string>

#include "models/profile.h"

namespace rooftune::testing {

/// A made-up GPU with round figures: 100 SMs, 50 MB of L2, 1 TB/s of DRAM, 10 TFLOP/s of FP32, a launch in 3 us.
Profile example_profile();

/// The message of the InputError that `action` throws, or "no error".
std::string input_error_of(const std::function<void()>& action);

}  // namespace rooftune::testing
