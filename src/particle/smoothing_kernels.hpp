#pragma once

// Smoothing kernels W(r) and their slopes dW/dr. Each is built for a support radius, not a smoothing length.

#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/simd/pack.hpp"

namespace sluice {

enum class KernelType : std::uint8_t { CubicSpline, QuinticSpline, WendlandC2 };

/// The support radius in smoothing lengths.
constexpr double support_of(KernelType type) { return type == KernelType::QuinticSpline ? 3 : 2; }

struct KernelShape {
  KernelType type;
  int dimension;
  double radius;
  bool has_4c_constants = false;  ///< the quintic spline's rounded decimals, which in 3D integrate to 360/359

  double smoothing_length() const { return radius / support_of(type); }

  /// The factor that makes the kernel integrate to one, for a smoothing length of one.
  double normalisation() const {
    using std::numbers::pi;
    constexpr double factors[][3] = {{2.0 / 3, 10 / (7 * pi), 1 / pi},
                                     {1.0 / 120, 7 / (478 * pi), 1 / (120 * pi)},
                                     {5.0 / 8, 7 / (4 * pi), 21 / (16 * pi)}};
    constexpr double quintic_of_4c[] = {0.0083333333333333, 0.0046614418478797, 0.0026599711937364};
    return has_4c_constants && type == KernelType::QuinticSpline ? quintic_of_4c[dimension - 1]
                                                                 : factors[static_cast<int>(type)][dimension - 1];
  }

  /// The mean square of one coordinate.
  double variance() const {
    constexpr double factors[][3] = {
        {1.0 / 3, 31.0 / 98, 3.0 / 10}, {1.0 / 2, 2771.0 / 5736, 7.0 / 15}, {8.0 / 21, 5.0 / 18, 4.0 / 15}};
    return factors[static_cast<int>(type)][dimension - 1] * smoothing_length() * smoothing_length();
  }
};

template <class Real>
struct KernelScale {
  Real inverse_h, value_factor, slope_factor;

  explicit KernelScale(const KernelShape& shape) {
    const double h = shape.smoothing_length();
    const double factor = shape.normalisation() / std::pow(h, shape.dimension);
    inverse_h = static_cast<Real>(1 / h);
    value_factor = static_cast<Real>(factor);
    slope_factor = static_cast<Real>(factor / h);
  }

  /// max(knot - r/h, 0)
  template <class T>
  SLUICE_INLINE T short_of(Real knot, T r) const {
    return at_least(knot - r * inverse_h, 0);
  }
};

template <class T>
SLUICE_INLINE T square(T x) {
  return x * x;
}

/// Monaghan & Lattanzio (1985).
template <class Real>
struct CubicSpline : KernelScale<Real> {
  using KernelScale<Real>::KernelScale;

  template <class T>
  SLUICE_INLINE T value(T r) const {
    const T a = this->short_of(2, r), b = this->short_of(1, r);
    return this->value_factor * (Real{0.25} * a * a * a - b * b * b);
  }

  template <class T>
  SLUICE_INLINE T slope(T r) const {
    return this->slope_factor * (3 * square(this->short_of(1, r)) - Real{0.75} * square(this->short_of(2, r)));
  }
};

/// Morris, Fox & Zhu (1997).
template <class Real>
struct QuinticSpline : KernelScale<Real> {
  using KernelScale<Real>::KernelScale;

  template <class T>
  SLUICE_INLINE T value(T r) const {
    const T a = this->short_of(3, r), b = this->short_of(2, r), c = this->short_of(1, r);
    return this->value_factor * (a * square(a * a) - 6 * b * square(b * b) + 15 * c * square(c * c));
  }

  template <class T>
  SLUICE_INLINE T slope(T r) const {
    const T a = this->short_of(3, r), b = this->short_of(2, r), c = this->short_of(1, r);
    return this->slope_factor * (30 * square(b * b) - 5 * square(a * a) - 75 * square(c * c));
  }
};

/// Wendland (1995). With s = 1 - q/2 it is s^4 (1 + 2q), or s^3 (1 + 1.5q) in 1D; coefficients make one formula of
/// both.
template <class Real>
struct WendlandC2 : KernelScale<Real> {
  Real quadratic, slope_constant, slope_linear;

  explicit WendlandC2(const KernelShape& shape)
      : KernelScale<Real>(shape),
        quadratic(shape.dimension == 1 ? 0 : 1),
        slope_constant(this->slope_factor * this->inverse_h * (shape.dimension == 1 ? Real{-0.75} : 0)),
        slope_linear(this->slope_factor * this->inverse_h * (shape.dimension == 1 ? 0 : Real{-0.625})) {}

  template <class T>
  SLUICE_INLINE T value(T r) const {
    const T q = r * this->inverse_h, a = this->short_of(2, r);
    return this->value_factor / 8 * a * a * a * (1 + q * (Real{1.5} - quadratic * q));
  }

  template <class T>
  SLUICE_INLINE T slope(T r) const {
    return r * slope_per_distance(r);
  }

  template <class T>
  SLUICE_INLINE T slope_per_distance(T r) const {
    const T a = this->short_of(2, r);
    return a * a * (slope_constant + slope_linear * a);
  }
};

/// Any of the kernels, chosen at run time. It serves the sweeps for which more variants would not repay their building.
template <class Real>
class AnyKernel {
 public:
  explicit AnyKernel(const KernelShape& shape)
      : type_(shape.type), dimension_(shape.dimension), cubic_(shape), quintic_(shape), wendland_(shape) {}

  template <class T>
  SLUICE_INLINE T value(T r) const {
    return type_ == KernelType::CubicSpline     ? cubic_.value(r)
           : type_ == KernelType::QuinticSpline ? quintic_.value(r)
                                                : wendland_.value(r);
  }

  template <class T>
  SLUICE_INLINE T slope(T r) const {
    return type_ == KernelType::CubicSpline     ? cubic_.slope(r)
           : type_ == KernelType::QuinticSpline ? quintic_.slope(r)
                                                : wendland_.slope(r);
  }

  /// These two are for a support that is narrower by the factor `narrowing`.
  template <class T, class Factor>
  SLUICE_INLINE T value(T r, Factor narrowing) const {
    return per_volume(narrowing) * value(narrowing * r);
  }

  template <class T, class Factor>
  SLUICE_INLINE T slope(T r, Factor narrowing) const {
    return narrowing * per_volume(narrowing) * slope(narrowing * r);
  }

 private:
  template <class Factor>
  SLUICE_INLINE Factor per_volume(Factor f) const {
    return dimension_ == 1 ? f : dimension_ == 2 ? f * f : f * f * f;
  }

  KernelType type_;
  int dimension_;
  CubicSpline<Real> cubic_;
  QuinticSpline<Real> quintic_;
  WendlandC2<Real> wendland_;
};

/// W'(r) / r, which times the offset is the gradient.
template <class Kernel, class T>
SLUICE_INLINE T gradient_factor(const Kernel& kernel, T r, T inverse_r) {
  return kernel.slope(r) * inverse_r;
}

template <class Real, class T>
SLUICE_INLINE T gradient_factor(const WendlandC2<Real>& kernel, T r, T /*inverse_r*/) {
  return kernel.slope_per_distance(r);
}

/// Calls `action` with the kernel of the given shape.
template <class Real, class Action>
void with_kernel(const KernelShape& shape, const Action& action) {
  switch (shape.type) {
    case KernelType::CubicSpline: return action(CubicSpline<Real>(shape));
    case KernelType::QuinticSpline: return action(QuinticSpline<Real>(shape));
    case KernelType::WendlandC2: return action(WendlandC2<Real>(shape));
  }
}

}  // namespace sluice
