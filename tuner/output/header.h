// The exported C++ header: see docs/header.md.
#pragma once

#include <string>
#include <vector>

#include "tuner/output/report.h"
#include "tuner/spec/spec.h"

namespace rooftune {

/// One kernel's part of a header. An entry with a stale or missing winner gets the default configuration.
struct ExportedKernel {
  const Spec* spec = nullptr;
  std::vector<Entry> entries;
};

std::string header_text(const std::vector<ExportedKernel>& kernels);

}  // namespace rooftune
