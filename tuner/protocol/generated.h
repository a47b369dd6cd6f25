// Kernels that are written from a spec's expressions.
#pragma once

#include <optional>

#include "tuner/protocol/sources.h"
#include "tuner/spec/plan.h"

namespace rooftune {

/// The name of `void (long long* places, unsigned long long* strays)`, which stores each element's place and counts
/// those outside the allocation.
std::string offsets_kernel(const Buffer& buffer);

/// Nothing if no buffer of the plan has `offset_code`.
std::optional<Sources> offsets_sources(const Plan& plan);

/// The source of `expression_fill_plan`'s kernel.
Sources expression_fill_sources(const Buffer& buffer, const Fill& fill);

Plan expression_fill_plan(const Buffer& buffer, std::uint64_t seed);

/// The seed of one input, so that two inputs with the same fill differ.
std::uint64_t input_seed(std::uint64_t workload_seed, const std::string& buffer);

}  // namespace rooftune
