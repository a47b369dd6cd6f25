// From `--device` to measuring workers.
#pragma once

#include "tuner/tuning/cards.h"
#include "tuner/tuning/gpu.h"

namespace rooftune {

/// Throws an EnvironmentError if there is no driver or no GPU.
DeviceList find_devices(Worker& worker);

/// The chosen cards of all the compilers' sites, grouped by model.
std::vector<std::vector<Gpu>> open_gpus(Compilers& compilers, const CardChoice& choice);

/// For the commands that take one card.
Gpu open_gpu(Compilers& compilers, const CardChoice& choice);

}  // namespace rooftune
