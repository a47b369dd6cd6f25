#pragma once

#include "tuner/protocol/messages.h"

namespace rooftune {

DeviceList list_devices();

/// Makes the device's primary context current, for the rest of the process.
void use_device(int ordinal);

}  // namespace rooftune
