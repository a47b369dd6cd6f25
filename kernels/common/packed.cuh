// Neighbouring elements that move in one memory instruction.
#pragma once

namespace rooftune {

/// `count` elements, 16 bytes at most, on a boundary of their joint size.
template <class T, int count>
struct alignas(sizeof(T) * count) Packed {
  T element[count];

  __device__ static Packed load(const T* first) { return *reinterpret_cast<const Packed*>(first); }
  __device__ void store(T* first) const { *reinterpret_cast<Packed*>(first) = *this; }
};

}  // namespace rooftune
