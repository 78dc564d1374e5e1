#pragma once

// SIMD packs, as vector types of the compiler. They have the arithmetic and comparison operators and mix with scalars
// of their own element type, so a law written for a number type T serves scalars and packs alike.
// On a GPU a pack is a plain scalar.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/vec3.hpp"

#if defined(__CUDACC__) || defined(__HIPCC__) || defined(SLUICE_NO_PACKS)
#define SLUICE_PACK_BYTES 0
#elif defined(__AVX2__)
#define SLUICE_PACK_BYTES 32
#else
#define SLUICE_PACK_BYTES 16
#endif

namespace sluice {
namespace detail {

template <class Scalar>
struct PackOf {
#if SLUICE_PACK_BYTES > 0
  using type __attribute__((vector_size(SLUICE_PACK_BYTES))) = Scalar;
#else
  using type = Scalar;
#endif
};

template <class T, bool = std::is_arithmetic_v<T>>
struct ElementOf {
  using type = T;
};

template <class T>
struct ElementOf<T, false> {
  using type = std::remove_cvref_t<decltype(std::declval<T>()[0])>;
};

}  // namespace detail

template <class Scalar>
using Pack = typename detail::PackOf<Scalar>::type;

/// The element type of a pack; a scalar is its own.
template <class T>
using Element = typename detail::ElementOf<T>::type;

/// What comparing two T gives.
template <class T>
using Mask = decltype(std::declval<T>() < std::declval<T>());

template <class T>
inline constexpr int lanes = sizeof(T) / sizeof(Element<T>);  // NOLINT(bugprone-sizeof-expression)

/// Four numbers that one load fetches; or four packs, after `gather`.
template <class T>
struct alignas(sizeof(T) < 16 ? 16 : alignof(T)) Quad {
  T x, y, z, w;

  SLUICE_INLINE Vec3<T> xyz() const { return {x, y, z}; }
};

template <class T>
SLUICE_INLINE T broadcast(Element<T> value) {
  return value - T{};
}

/// True in the first `count` lanes.
template <class T>
SLUICE_INLINE Mask<T> first_lanes(int count) {
  if constexpr (lanes<T> == 1) {
    return count > 0;
  } else {
    Mask<T> numbers{};
    for (int lane = 0; lane < lanes<T>; ++lane) numbers[lane] = lane;
    return numbers < count;
  }
}

/// True in the lanes whose number is not the given one.
template <class T>
SLUICE_INLINE Mask<T> differ_from(const int* numbers, int other) {
  if constexpr (lanes<T> == 1) {
    return *numbers != other;
  } else {
    Mask<T> all{};
    for (int lane = 0; lane < lanes<T>; ++lane) all[lane] = numbers[lane];
    return all != other;
  }
}

template <class M>
SLUICE_INLINE M both(M a, M b) {
  if constexpr (std::is_same_v<M, bool>) {
    return a && b;
  } else {
    return a & b;
  }
}

/// `value` where the condition holds and 0 elsewhere, also where `value` is NaN.
template <class T>
SLUICE_INLINE T only_where(Mask<T> condition, T value) {
  return condition ? value : T{};
}

template <class T>
SLUICE_INLINE Vec3<T> only_where(Mask<T> condition, const Vec3<T>& value) {
  return {only_where(condition, value.x), only_where(condition, value.y), only_where(condition, value.z)};
}

template <class T>
SLUICE_INLINE auto lane_of(T value, [[maybe_unused]] int lane) {
  if constexpr (lanes<T> == 1) {
    return value;
  } else {
    return value[lane];
  }
}

template <class T>
SLUICE_INLINE Vec3<Element<T>> lane_of(const Vec3<T>& value, int lane) {
  return {lane_of(value.x, lane), lane_of(value.y, lane), lane_of(value.z, lane)};
}

template <class T>
SLUICE_INLINE Quad<Element<T>> lane_of(const Quad<T>& value, int lane) {
  return {lane_of(value.x, lane), lane_of(value.y, lane), lane_of(value.z, lane), lane_of(value.w, lane)};
}

/// `function` of each lane, for what has no SIMD instruction.
template <class T, class Function>
SLUICE_INLINE T by_lane(T value, const Function& function) {
  if constexpr (lanes<T> == 1) {
    return function(value);
  } else {
    for (int lane = 0; lane < lanes<T>; ++lane) value[lane] = function(value[lane]);
    return value;
  }
}

/// These two are for numbers: what they make of NaN depends on the backend.
template <class T>
SLUICE_INLINE T at_least(T value, Element<T> bound) {
#ifdef SLUICE_ON_DEVICE
  if constexpr (std::is_same_v<T, float>) return ::fmaxf(value, bound);
#endif
  return value < bound ? broadcast<T>(bound) : value;
}

template <class T>
SLUICE_INLINE T at_most(T value, Element<T> bound) {
#ifdef SLUICE_ON_DEVICE
  if constexpr (std::is_same_v<T, float>) return ::fminf(value, bound);
#endif
  return value > bound ? broadcast<T>(bound) : value;
}

/// The sum of the lanes, in a fixed order.
template <class T>
SLUICE_INLINE double total(T value) {
  if constexpr (lanes<T> == 1) {
    return value;
  } else if constexpr (lanes<T> == 2) {
    return value[0] + value[1];
  } else if constexpr (lanes<T> == 4) {
    return (value[0] + value[2]) + (value[1] + value[3]);
  } else {
    const auto half =
        __builtin_shufflevector(value, value, 0, 1, 2, 3) + __builtin_shufflevector(value, value, 4, 5, 6, 7);
    return total(half);
  }
}

template <class T>
SLUICE_INLINE Vec3d total(const Vec3<T>& value) {
  return {total(value.x), total(value.y), total(value.z)};
}

template <class To, class From>
SLUICE_INLINE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

/// a - b as a number, where both hold 32-bit fixed-point coordinates in the bits of floats. The difference wraps
/// around.
template <class T>
SLUICE_INLINE T fixed_point_difference(float a, T b) {
  if constexpr (lanes<T> == 1) {
    return static_cast<float>(static_cast<std::int32_t>(bit_cast<std::uint32_t>(a) - bit_cast<std::uint32_t>(b)));
  } else {
    const auto difference = bit_cast<std::uint32_t>(a) - bit_cast<Pack<std::uint32_t>>(b);
    return __builtin_convertvector(bit_cast<Pack<std::int32_t>>(difference), T);
  }
}

}  // namespace sluice
