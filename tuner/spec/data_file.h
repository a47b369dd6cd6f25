#pragma once

#include <string>

#include "tuner/spec/plan.h"
#include "tuner/support/files.h"

namespace rooftune {

/// The buffer's elements, dense and little-endian, from a `.npy` or raw file. Throws an InputError that names the file
/// and what does not match: type, shape, order or length.
std::string read_data_file(const Path& path, const Buffer& buffer);

}  // namespace rooftune
