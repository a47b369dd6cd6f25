#include "tuner/gpu/harness.h"

namespace rooftune {
namespace {

bool is_dense(const Stored& buffer) { return buffer.rank == 0 && buffer.offsets == 0; }

}  // namespace

Stored stored_at(CUdeviceptr address, const Buffer& buffer, CUdeviceptr offsets) {
  Stored stored{.address = address,
                .offsets = offsets,
                .scalars = logical_elements(buffer) * buffer.type.lanes,
                .format = format_of(buffer.type.scalar),
                .lanes = buffer.type.lanes};
  // Extents that follow each other in memory become one, which spares the kernels a division.
  for (std::size_t axis = 0; axis < buffer.layout.strides.size(); ++axis) {
    const std::int64_t extent = buffer.shape[axis];
    const std::int64_t stride = buffer.layout.strides[axis];
    if (extent == 1) continue;
    if (stored.rank == 0 || stored.strides[stored.rank - 1] != extent * stride) stored.extents[stored.rank++] = 1;
    stored.extents[stored.rank - 1] *= extent;
    stored.strides[stored.rank - 1] = stride;
  }
  if (stored.rank == 1 && stored.strides[0] == 1) stored.rank = 0;
  return stored;
}

Harness::Harness(const Blob& cubin, Device device)
    : device_(std::move(device)), module_(cubin), results_(results_bytes, "results") {}

void Harness::fill(const Stored& buffer, harness::Distribution distribution, std::array<double, 2> parameters,
                   std::uint64_t seed) const {
  spread(module_, "fill", buffer.scalars, buffer, distribution, parameters[0], parameters[1], seed);
}

void Harness::copy(const Stored& to, const Stored& from) const {
  if (is_dense(to) && is_dense(from)) {
    copy_bytes(to.address, {.address = from.address, .bytes = from.scalars * from.format.bytes});
  } else {
    spread(module_, "copy", to.scalars, to, from);
  }
}

void Harness::poison(const Stored& output, const Stored& expected, CUdeviceptr unwritten) const {
  spread(module_, "poison", output.scalars, output, expected, unwritten);
}

void Harness::write_guard(Span band) const { spread(module_, "write_guard", band.bytes, band.address, band.bytes); }

std::uint64_t Harness::find_unwritten(const Stored& output, unsigned char byte, CUdeviceptr marks) const {
  return result_of<std::uint64_t>(
      [&](CUdeviceptr count) { spread(module_, "find_unwritten", output.scalars, output, byte, marks, count); });
}

harness::Comparison Harness::compare(const Stored& output, const Stored& expected, double relative,
                                     double absolute) const {
  return result_of<harness::Comparison>([&](CUdeviceptr result) {
    spread(module_, "compare", output.scalars, output, expected, relative, absolute, result);
    module_.launch("fetch_first_mismatch", 1, 1, output, expected, result);
  });
}

harness::Summary Harness::summarize(const Stored& buffer) const {
  return result_of<harness::Summary>(
      [&](CUdeviceptr result) { spread(module_, "summarize", buffer.scalars, buffer, result); });
}

std::vector<std::uint64_t> Harness::checksums(const std::vector<Span>& spans) const {
  constexpr std::int64_t vector_bytes = 16;
  std::vector<std::uint64_t> sums(spans.size());
  const Span results{.address = results_.address(), .bytes = std::ssize(sums) * std::int64_t{sizeof(std::uint64_t)}};
  if (results.bytes > results_bytes) throw InputError("the spec has too many buffers and data sets to check");
  set_bytes(results, 0);
  CUdeviceptr result = results.address;
  for (const Span& span : spans) {
    spread(module_, "checksum", span.bytes / vector_bytes, span.address, span.bytes, result);
    result += sizeof(std::uint64_t);
  }
  download(sums.data(), results);
  return sums;
}

}  // namespace rooftune
