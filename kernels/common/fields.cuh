// A few values of one type that travel together, in registers or in one wide access.
#pragma once

namespace rooftune {

template <class T, int Count>
struct Fields {
  T values[Count];

  __device__ T& operator[](int index) { return values[index]; }
  __device__ const T& operator[](int index) const { return values[index]; }
};

/// Reads `Count` adjacent values with the widest loads there are. `source` must be aligned to their total size.
template <int Count, class T>
__device__ Fields<T, Count> load_fields(const T* source) {
  struct alignas(sizeof(T) * Count) Aligned {
    Fields<T, Count> fields;
  };
  const Aligned loaded = *reinterpret_cast<const Aligned*>(source);
  return loaded.fields;
}

}  // namespace rooftune
