#pragma once

#include "tuner/protocol/messages.h"

namespace rooftune {

DeviceList list_devices();

/// As nvidia-smi writes it: "GPU-..." or, for a MIG instance, "MIG-...".
std::string uuid_of(int ordinal);

/// Makes the device's primary context current, for the rest of the process.
void use_device(int ordinal);

}  // namespace rooftune
