// Kernels that fill, poison, compare and seal buffers.
#pragma once

#include "../common/random.cuh"
#include "scalars.cuh"

namespace rooftune::harness {

template <class Number>
__device__ void add_to(Number* total, Number part) {
  for (int distance = 16; distance > 0; distance /= 2) part += __shfl_down_sync(~0U, part, distance);
  if (threadIdx.x % 32 == 0 && part != 0) atomicAdd(total, part);
}

extern "C" __global__ void fill(const __grid_constant__ Stored buffer, Distribution distribution, double first,
                                double second, Bits seed) {
  for_each_index(buffer.scalars, [&](long long scalar) {
    const double unit = random_unit(seed, scalar);
    double value = first;
    if (distribution == Distribution::uniform) {
      value += (second - first) * unit;
      if (is_integer(buffer.format)) value = floor(value);
      // Rounding to the buffer's type must not reach the excluded end.
      if (value_of(bits_of(value, buffer.format), buffer.format) >= second) value = first;
    } else if (distribution == Distribution::normal) {
      value += second * sqrt(-2 * log(1 - unit)) * cospi(2 * random_unit(~seed, scalar));
      if (is_integer(buffer.format)) value = rint(value);
    }
    store(buffer, scalar, bits_of(value, buffer.format));
  });
}

extern "C" __global__ void copy(const __grid_constant__ Stored to, const __grid_constant__ Stored from) {
  for_each_index(to.scalars, [&](long long scalar) { store(to, scalar, load(from, scalar)); });
}

/// Gives each scalar a value that cannot pass for the right one, except where the reference wrote nothing either.
extern "C" __global__ void poison(const __grid_constant__ Stored output, const __grid_constant__ Stored expected,
                                  const bool* unwritten) {
  for_each_index(output.scalars, [&](long long scalar) {
    const Bits right = load(expected, scalar);
    Bits bits = ~0ULL;  // a NaN in every floating format
    if (is_integer(output.format)) {
      bits = right ^ 0xA5A5A5A5A5A5A5A5ULL;
    } else if (isnan(value_of(right, output.format))) {
      bits = 0;
    }
    store(output, scalar, unwritten != nullptr && unwritten[scalar] ? right : bits);
  });
}

/// Keeps the mark of each scalar that still holds `byte` throughout, and counts them.
extern "C" __global__ void find_unwritten(const __grid_constant__ Stored output, unsigned char byte, bool* unwritten,
                                          Bits* count) {
  const Bits pattern = (0x0101010101010101ULL * byte) >> (64 - 8 * output.format.bytes);
  Bits found = 0;
  for_each_index(output.scalars, [&](long long scalar) {
    unwritten[scalar] = unwritten[scalar] && load(output, scalar) == pattern;
    found += unwritten[scalar];
  });
  add_to(count, found);
}

__device__ inline bool passes(Bits got_bits, Bits right_bits, ScalarFormat format, double relative, double absolute) {
  if (got_bits == right_bits) return true;
  const double got = value_of(got_bits, format);
  const double right = value_of(right_bits, format);
  if (!isfinite(right)) return isnan(right) && isnan(got);
  // Two 64-bit integers can round to one double.
  const double error = is_integer(format) ? fmax(fabs(got - right), 1.0) : fabs(got - right);
  return error <= absolute + relative * fabs(right);
}

extern "C" __global__ void compare(const __grid_constant__ Stored output, const __grid_constant__ Stored expected,
                                   double relative, double absolute, Comparison* result) {
  Bits mismatches = 0;
  for_each_index(output.scalars, [&](long long scalar) {
    if (passes(load(output, scalar), load(expected, scalar), output.format, relative, absolute)) return;
    if (mismatches++ == 0) atomicMin(&result->first, static_cast<Bits>(scalar));
  });
  add_to(&result->mismatches, mismatches);
}

extern "C" __global__ void fetch_first_mismatch(const __grid_constant__ Stored output,
                                                const __grid_constant__ Stored expected, Comparison* result) {
  if (result->mismatches == 0) return;
  result->got = value_of(load(output, result->first), output.format);
  result->expected = value_of(load(expected, result->first), output.format);
}

extern "C" __global__ void summarize(const __grid_constant__ Stored buffer, Summary* result) {
  const Bits first = load(buffer, 0);
  Summary part;
  for_each_index(buffer.scalars, [&](long long scalar) {
    const Bits bits = load(buffer, scalar);
    const double value = value_of(bits, buffer.format);
    part.unlike_first += bits != first;
    if (!isfinite(value)) {
      ++part.non_finite;
    } else if (value != 0) {
      ++part.non_zero;
      part.log2_sum += log2(fabs(value));
    }
  });
  add_to(&result->non_finite, part.non_finite);
  add_to(&result->non_zero, part.non_zero);
  add_to(&result->unlike_first, part.unlike_first);
  add_to(&result->log2_sum, part.log2_sum);
}

/// Bytes from 0x20 to 0x5F: finite and non-zero as any type, so that scaling or adding to them shows. They depend on
/// the address, so that copying one guard band to another shows too.
extern "C" __global__ void write_guard(unsigned char* band, long long bytes) {
  for_each_index(
      bytes, [&](long long index) { band[index] = 0x20 + random_bits(reinterpret_cast<Bits>(band), index) % 0x40; });
}

extern "C" __global__ void checksum(const unsigned char* start, long long bytes, Bits* result) {
  const long long head = min(bytes, static_cast<long long>(-reinterpret_cast<Bits>(start) % 16));
  const long long vectors = (bytes - head) / 16;
  Bits sum = 0;
  for_each_index(vectors, [&](long long index) {
    const ulonglong2 words = reinterpret_cast<const ulonglong2*>(start + head)[index];
    sum += random_bits(words.x, 2 * index) + random_bits(words.y, 2 * index + 1);
  });
  for_each_index(bytes - 16 * vectors, [&](long long index) {
    sum += random_bits(start[index < head ? index : index + 16 * vectors], ~index);
  });
  add_to(result, sum);
}

}  // namespace rooftune::harness
