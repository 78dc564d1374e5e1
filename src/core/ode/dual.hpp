#pragma once

// Automatic differentiation in one direction, and the functions that a right-hand side may call on any of its number
// types. Call them as ode::exp and so on, since packs are no class.

#include "core/simd/pack.hpp"

namespace sluice::ode {

/// A value and its derivative. T is double or a pack.
template <class T>
struct Dual {
  T value, slope;
};

template <class T>
inline constexpr bool is_dual = false;

template <class T>
inline constexpr bool is_dual<Dual<T>> = true;

/// A number, or a pack of them, that has no derivative.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_same_v<T, Pack<double>>;

template <class T>
SLUICE_INLINE Dual<T> operator-(const Dual<T>& a) {
  return {-a.value, -a.slope};
}

template <class T>
SLUICE_INLINE Dual<T> operator+(const Dual<T>& a, const Dual<T>& b) {
  return {a.value + b.value, a.slope + b.slope};
}

template <class T>
SLUICE_INLINE Dual<T> operator-(const Dual<T>& a, const Dual<T>& b) {
  return {a.value - b.value, a.slope - b.slope};
}

template <class T>
SLUICE_INLINE Dual<T> operator*(const Dual<T>& a, const Dual<T>& b) {
  return {a.value * b.value, a.slope * b.value + a.value * b.slope};
}

template <class T>
SLUICE_INLINE Dual<T> operator/(const Dual<T>& a, const Dual<T>& b) {
  const T quotient = a.value / b.value;
  return {quotient, (a.slope - quotient * b.slope) / b.value};
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator+(const Dual<T>& a, const P& b) {
  return {a.value + b, a.slope};
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator+(const P& a, const Dual<T>& b) {
  return b + a;
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator-(const Dual<T>& a, const P& b) {
  return {a.value - b, a.slope};
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator-(const P& a, const Dual<T>& b) {
  return -b + a;
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator*(const Dual<T>& a, const P& b) {
  return {a.value * b, a.slope * b};
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator*(const P& a, const Dual<T>& b) {
  return b * a;
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator/(const Dual<T>& a, const P& b) {
  return {a.value / b, a.slope / b};
}

template <class T, Plain P>
SLUICE_INLINE Dual<T> operator/(const P& a, const Dual<T>& b) {
  return (Dual<T>{} + a) / b;
}

template <class T, class Other>
SLUICE_INLINE void operator+=(Dual<T>& a, const Other& b) {
  a = a + b;
}

template <class T, class Other>
SLUICE_INLINE void operator*=(Dual<T>& a, const Other& b) {
  a = a * b;
}

template <Plain T>
SLUICE_INLINE T exp(const T& x) {
  return by_lane(x, [](double lane) { return std::exp(lane); });
}

template <Plain T>
SLUICE_INLINE T log(const T& x) {
  return by_lane(x, [](double lane) { return std::log(lane); });
}

template <Plain T>
SLUICE_INLINE T sin(const T& x) {
  return by_lane(x, [](double lane) { return std::sin(lane); });
}

template <Plain T>
SLUICE_INLINE T cos(const T& x) {
  return by_lane(x, [](double lane) { return std::cos(lane); });
}

template <Plain T>
SLUICE_INLINE T pow(const T& x, double exponent) {
  return by_lane(x, [exponent](double lane) { return std::pow(lane, exponent); });
}

/// f(x), from f and f' at its value. Where x does not vary, an infinite f' does no harm.
template <class T>
SLUICE_INLINE Dual<T> chain(const Dual<T>& x, const T& f, const T& derivative) {
  return {f, only_where<T>(x.slope != 0, derivative * x.slope)};
}

template <class T>
SLUICE_INLINE Dual<T> exp(const Dual<T>& x) {
  const T f = ode::exp(x.value);
  return chain(x, f, f);
}

template <class T>
SLUICE_INLINE Dual<T> log(const Dual<T>& x) {
  return chain<T>(x, ode::log(x.value), 1 / x.value);
}

template <class T>
SLUICE_INLINE Dual<T> sin(const Dual<T>& x) {
  return chain(x, ode::sin(x.value), ode::cos(x.value));
}

template <class T>
SLUICE_INLINE Dual<T> cos(const Dual<T>& x) {
  return chain<T>(x, ode::cos(x.value), -ode::sin(x.value));
}

template <class T>
SLUICE_INLINE Dual<T> pow(const Dual<T>& x, double exponent) {
  return chain<T>(x, ode::pow(x.value, exponent), exponent * ode::pow(x.value, exponent - 1));
}

}  // namespace sluice::ode
