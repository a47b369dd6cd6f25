// Lets a program describe its own kernels' parameters and constants, so that arguments can be checked and packed.
#pragma once

#include "parameters.h"

struct __half;
struct __nv_bfloat16;

namespace rooftune::harness {

template <class T>
struct Plain {
  using Type = T;
};
template <class T>
struct Plain<const T> : Plain<T> {};
template <class T>
struct Plain<volatile T> : Plain<T> {};
template <class T>
struct Plain<const volatile T> : Plain<T> {};
template <class T>
struct Plain<T&> : Plain<T> {};
template <class T>
struct Plain<T* __restrict__> : Plain<T*> {};

template <class T>
struct Tag {};

template <class T>
__device__ constexpr ScalarFormat format_of(Tag<T>) {
  if constexpr (__is_enum(T)) {
    return format_of(Tag<__underlying_type(T)>{});
  } else if constexpr (__is_class(T) || __is_union(T)) {
    return {Family::other, sizeof(T)};
  } else if constexpr (static_cast<T>(0.5) != 0) {
    return {Family::floating, sizeof(T)};
  } else {
    return {static_cast<T>(-1) > static_cast<T>(0) ? Family::unsigned_integer : Family::signed_integer, sizeof(T)};
  }
}
template <class T>
__device__ constexpr ScalarFormat format_of(Tag<T*>) {
  return {Family::pointer, sizeof(T*)};
}
template <class T, decltype(sizeof(T)) Count>
__device__ constexpr ScalarFormat format_of(Tag<T[Count]>) {
  return {Family::other, sizeof(T) * Count};
}
__device__ constexpr ScalarFormat format_of(Tag<bool>) { return {Family::boolean, 1}; }
__device__ constexpr ScalarFormat format_of(Tag<__half>) { return {Family::floating, 2}; }
__device__ constexpr ScalarFormat format_of(Tag<__nv_bfloat16>) { return {Family::brain_floating, 2}; }
__device__ constexpr ScalarFormat format_of(Tag<void>) { return {}; }

template <class T>
__device__ constexpr ScalarFormat pointee_of(Tag<T>) {
  return {};
}
template <class T>
__device__ constexpr ScalarFormat pointee_of(Tag<T*>) {
  return format_of(Tag<typename Plain<T>::Type>{});
}

template <class T>
__device__ constexpr Slot slot_of(long long offset) {
  using Type = Tag<typename Plain<T>::Type>;
  return {offset, format_of(Type{}), pointee_of(Type{})};
}

/// The type at `Index`, or void past the end.
template <int Index, class... Types>
struct At : Plain<void> {};
template <int Index, class First, class... Rest>
struct At<Index, First, Rest...> : At<Index - 1, Rest...> {};
template <class First, class... Rest>
struct At<0, First, Rest...> : Plain<First> {};

template <class Kernel>
struct Signature;
template <class... Parameters>
struct Signature<void (*)(Parameters...)> {
  static constexpr int parameter_count = sizeof...(Parameters);
  template <int Index>
  using Parameter = typename At<Index, Parameters...>::Type;
};
template <class... Parameters>
struct Signature<void (*)(Parameters...) noexcept> : Signature<void (*)(Parameters...)> {};

}  // namespace rooftune::harness
