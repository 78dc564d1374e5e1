#pragma once

#include <cmath>

#include "core/portability.hpp"

namespace sluice {

/// A value with its exact first and second derivative in time.
struct Jet {
  double value = 0, first = 0, second = 0;

  SLUICE_INLINE bool is_constant() const { return first == 0 && second == 0; }
};

SLUICE_INLINE Jet operator-(const Jet& a) { return {-a.value, -a.first, -a.second}; }

SLUICE_INLINE Jet operator+(const Jet& a, const Jet& b) {
  return {a.value + b.value, a.first + b.first, a.second + b.second};
}

SLUICE_INLINE Jet operator-(const Jet& a, const Jet& b) { return a + -b; }

SLUICE_INLINE Jet operator*(const Jet& a, const Jet& b) {
  return {a.value * b.value, a.first * b.value + a.value * b.first,
          a.second * b.value + 2 * a.first * b.first + a.value * b.second};
}

SLUICE_INLINE Jet operator/(const Jet& a, const Jet& b) {
  const double value = a.value / b.value;
  if (a.is_constant() && b.is_constant()) return {value};
  const double first = (a.first - value * b.first) / b.value;
  return {value, first, (a.second - 2 * first * b.first - value * b.second) / b.value};
}

/// f(a), from f, f' and f'' at the value of a. A constant stays constant even where f' is infinite, as in sqrt(x) at 0.
SLUICE_INLINE Jet chain(const Jet& a, double f, double slope, double curvature) {
  if (a.is_constant()) return {f};
  return {f, slope * a.first, curvature * a.first * a.first + slope * a.second};
}

SLUICE_FUNCTION Jet cosine(const Jet& a) {
  const double f = std::cos(a.value);
  return chain(a, f, -std::sin(a.value), -f);
}

SLUICE_FUNCTION Jet logarithm(const Jet& a) {
  return chain(a, std::log(a.value), 1 / a.value, -1 / (a.value * a.value));
}

SLUICE_FUNCTION Jet power(const Jet& base, const Jet& exponent) {
  const double n = exponent.value;
  const double f = std::pow(base.value, n);
  if (!exponent.is_constant()) return chain(exponent * logarithm(base), f, f, f);
  if (base.is_constant()) return {f};
  const double slope = n == 0 ? 0 : n * std::pow(base.value, n - 1);
  return chain(base, f, slope, n == 0 || n == 1 ? 0 : n * (n - 1) * std::pow(base.value, n - 2));
}

SLUICE_FUNCTION Jet angle(const Jet& y, const Jet& x) {
  const double value = std::atan2(y.value, x.value);
  if (x.is_constant() && y.is_constant()) return {value};
  const double square = x.value * x.value + y.value * y.value;
  const double first = (x.value * y.first - y.value * x.first) / square;
  const double square_rate = 2 * (x.value * x.first + y.value * y.first);
  return {value, first, (x.value * y.second - y.value * x.second - first * square_rate) / square};
}

}  // namespace sluice
