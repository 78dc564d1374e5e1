#pragma once

// How positions are stored for pair arithmetic. Both frames give offsets in a unit of length, to the nearest image.

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/simd/pack.hpp"
#include "particle/domain.hpp"

namespace sluice {

/// Coordinates as 32-bit fixed point on a torus, in the bits of floats. The difference of two nearby particles is then
/// as exact far from the origin as close to it, and a periodic side costs nothing.
struct FixedPointFrame {
  static constexpr double steps_per_turn = 4294967296.0;

  Vec3d origin, steps_per_length;
  Vec3<float> step;  ///< in units

  FixedPointFrame() = default;
  FixedPointFrame(const Vec3d& torus_origin, const Vec3d& circumference, double unit) : origin(torus_origin) {
    for (int axis = 0; axis < 3; ++axis) {
      steps_per_length[axis] = steps_per_turn / circumference[axis];
      step[axis] = static_cast<float>(1 / (steps_per_length[axis] * unit));
    }
  }

  /// A torus of about 16 units: for pairs known to be neighbours. A periodic length is a whole number of turns.
  FixedPointFrame(const Domain& domain, double unit)
      : FixedPointFrame(domain.lower, small_turn(domain, 16 * unit), unit) {}

  SLUICE_INLINE Vec3<float> encode(const Vec3d& x) const {
    Vec3<float> bits;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const auto steps = static_cast<std::int64_t>(std::floor((x[axis] - origin[axis]) * steps_per_length[axis]));
      bits[axis] = bit_cast<float>(static_cast<std::uint32_t>(steps));
    }
    return bits;
  }

  /// A position that `encode` maps to the same bits.
  SLUICE_INLINE Vec3d decode(const Vec3<float>& bits) const {
    Vec3d x;
    for (int axis = 0; axis < 3; ++axis)
      x[axis] = origin[axis] + (bit_cast<std::uint32_t>(bits[axis]) + 0.5) / steps_per_length[axis];
    return x;
  }

  template <class T>
  SLUICE_INLINE Vec3<T> offset(const Vec3<float>& own, const Vec3<T>& other) const {
    return {step.x * fixed_point_difference(own.x, other.x), step.y * fixed_point_difference(own.y, other.y),
            step.z * fixed_point_difference(own.z, other.z)};
  }

 private:
  static Vec3d small_turn(const Domain& domain, double shortest) {
    Vec3d turn{shortest, shortest, shortest};
    for (int axis = 0; axis < 3; ++axis) {
      if (domain.periodic[axis])
        turn[axis] = domain.length[axis] / std::max(1.0, std::floor(domain.length[axis] / shortest));
    }
    return turn;
  }
};

/// Plain coordinates. With a unit that is a power of two, an offset has the bits of the difference of the stored
/// positions.
struct DoubleFrame {
  double per_unit = 1;
  bool has_periodic_side = false;
  Vec3d period;

  DoubleFrame(const Domain& domain, double unit) : per_unit(1 / unit) {
    for (int axis = 0; axis < 3; ++axis) {
      has_periodic_side = has_periodic_side || domain.periodic[axis];
      period[axis] = domain.periodic[axis] ? domain.length[axis] / unit : std::numeric_limits<double>::max();
    }
  }

  SLUICE_INLINE Vec3d encode(const Vec3d& x) const { return per_unit * x; }

  template <class Own, class T>
  SLUICE_INLINE Vec3<T> offset(const Vec3<Own>& own, const Vec3<T>& other) const {
    const Vec3<T> d = own - other;
    if (!has_periodic_side) return d;
    return {nearest(d.x, period.x), nearest(d.y, period.y), nearest(d.z, period.z)};
  }

 private:
  template <class T>
  static SLUICE_INLINE T nearest(T d, double length) {
    return d > length / 2 ? d - length : d < -length / 2 ? d + length : d;
  }
};

template <class Real>
using Frame = std::conditional_t<std::is_same_v<Real, float>, FixedPointFrame, DoubleFrame>;

}  // namespace sluice
