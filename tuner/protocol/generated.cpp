#include "tuner/protocol/generated.h"

#include <algorithm>

#include "tuner/protocol/executable.h"
#include "tuner/support/hash.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr std::string_view preamble = R"(#include "common/choice.h"
#include "common/python_math.h"
#include "common/random.cuh"
#include "harness/scalars.cuh"
using namespace rooftune::harness;
)";

/// Declares i0, i1... from the flat index i.
std::string index_declarations(const Buffer& buffer) {
  std::string code;
  std::int64_t inner = logical_elements(buffer);
  for (std::size_t axis = 0; axis < buffer.shape.size(); ++axis) {
    inner /= buffer.shape[axis];
    code += formatted("[[maybe_unused]] const long long i{} = i / {}LL % {}LL; ", axis, inner, buffer.shape[axis]);
  }
  return code;
}

}  // namespace

std::string offsets_kernel(const Buffer& buffer) { return "offsets_of_" + buffer.name; }

std::optional<Sources> offsets_sources(const Plan& plan) {
  std::string kernels;
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.layout.offset_code.empty()) continue;
    kernels += formatted(R"(extern "C" __global__ void {}(long long* places, unsigned long long* strays) {{
  for_each_index({}LL, [&](long long i) {{
    {}
    places[i] = static_cast<long long>({});
    if (places[i] < 0 || places[i] >= {}LL) atomicAdd(strays, 1ULL);
  }});
}}
)",
                         offsets_kernel(buffer), logical_elements(buffer), index_declarations(buffer),
                         buffer.layout.offset_code, buffer.layout.elements);
  }
  if (kernels.empty()) return std::nullopt;
  return generated_sources(std::string(preamble) + kernels);
}

Sources expression_fill_sources(const Buffer& buffer, const Fill& fill) {
  const harness::ScalarFormat format = format_of(buffer.type.scalar);
  return generated_sources(formatted(R"({0}__global__ void fill_from_expression(void* data, unsigned long long seed) {{
  const Stored buffer{{reinterpret_cast<Bits>(data), 0, {1}LL, {{Family{{{2}}}, {3}}}}};
  for_each_index(buffer.scalars, [&](long long scalar) {{
    [[maybe_unused]] const long long i = scalar / {4}, lane = scalar % {4};
    [[maybe_unused]] const double random = rooftune::random_unit(seed, scalar);
    {5}
    store(buffer, scalar, bits_of(static_cast<{7}>({6}), buffer.format));
  }});
}}
)",
                                     preamble, logical_elements(buffer) * buffer.type.lanes,
                                     static_cast<int>(format.family), format.bytes, buffer.type.lanes,
                                     index_declarations(buffer), fill.code,
                                     is_floating(buffer.type.scalar) ? "double" : "long long"));
}

Plan expression_fill_plan(const Buffer& buffer, std::uint64_t seed) {
  constexpr std::int64_t threads = 256;
  constexpr std::int64_t most_blocks = 4096;
  Plan plan{.buffers = {buffer}};
  plan.buffers.front().access = Access::write;
  plan.launches.push_back(
      {.kernel = "fill_from_expression",
       .grid = {std::min((logical_elements(buffer) / threads) + 1, most_blocks), 1, 1},
       .block = {threads, 1, 1},
       .arguments = {{{.value = buffer.name}}, {{.value = static_cast<std::int64_t>(input_seed(seed, buffer.name))}}},
       .field = formatted("buffers.{}.fill", buffer.name)});
  return plan;
}

std::uint64_t input_seed(std::uint64_t workload_seed, const std::string& buffer) {
  constexpr std::size_t digits = 15;  // 60 bits, which an expression's integers can hold
  constexpr int hexadecimal = 16;
  return std::stoull(digest({std::to_string(workload_seed), buffer}).substr(0, digits), nullptr, hexadecimal);
}

}  // namespace rooftune
