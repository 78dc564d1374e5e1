#pragma once

#include <cmath>

#include "core/portability.hpp"

namespace sluice {

/// Three numbers, or three SIMD packs of numbers.
template <class T>
struct Vec3 {
  T x{}, y{}, z{};

  SLUICE_INLINE T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  SLUICE_INLINE const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  bool operator==(const Vec3&) const = default;
};

using Vec3d = Vec3<double>;

template <class A, class B>
SLUICE_INLINE auto operator+(const Vec3<A>& a, const Vec3<B>& b) -> Vec3<decltype(a.x + b.x)> {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class A, class B>
SLUICE_INLINE auto operator-(const Vec3<A>& a, const Vec3<B>& b) -> Vec3<decltype(a.x - b.x)> {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class S, class T>
SLUICE_INLINE auto operator*(const S& factor, const Vec3<T>& a) -> Vec3<decltype(factor * a.x)> {
  return {factor * a.x, factor * a.y, factor * a.z};
}

template <class T>
SLUICE_INLINE Vec3<T>& operator+=(Vec3<T>& a, const Vec3<T>& b) {
  return a = a + b;
}

template <class A, class B>
SLUICE_INLINE auto dot(const Vec3<A>& a, const Vec3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T = double>
SLUICE_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SLUICE_INLINE double norm(const Vec3d& a) { return std::sqrt(dot(a, a)); }

SLUICE_INLINE Vec3d unit_vector(const Vec3d& a) {
  const double length = norm(a);
  return {a.x / length, a.y / length, a.z / length};
}

/// The first of them, if several components are the largest.
SLUICE_INLINE int largest_axis(const Vec3d& v) { return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2; }

template <class To, class From>
SLUICE_INLINE Vec3<To> convert(const Vec3<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

/// Vector `index` of a plain array of triples.
inline Vec3d load(const double* triples, long index) {
  return {triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]};
}

inline void store(double* triples, long index, const Vec3d& value) {
  for (int axis = 0; axis < 3; ++axis) triples[3 * index + axis] = value[axis];
}

}  // namespace sluice
