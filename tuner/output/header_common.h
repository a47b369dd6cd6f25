// The part of a header that is the same for all kernels.
#pragma once

#include <string>

namespace rooftune {

/// Types, Python's arithmetic and the search behind `dispatch`, each guarded so that headers can share it.
std::string common_text();

}  // namespace rooftune
