#pragma once

#include <numbers>

#include "core/geometry/box.hpp"

namespace sluice {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// A right-handed turn about a unit vector.
struct Rotation {
  Vec3d axis{0, 0, 1};
  double sine = 0, cosine = 1;

  /// Quarter turns are exact, so that they keep a lattice in step with its neighbours.
  static Rotation by_degrees(const Vec3d& axis, double degrees) {
    const double angle = radians_per_degree * std::fmod(degrees, 360);
    if (std::fmod(degrees, 90) == 0) return {axis, std::round(std::sin(angle)), std::round(std::cos(angle))};
    return {axis, std::sin(angle), std::cos(angle)};
  }

  /// Rodrigues' formula, in the form that leaves the component along the axis untouched.
  SLUICE_INLINE Vec3d change_of(const Vec3d& v) const {
    const Vec3d sideways = cross(axis, v);
    return sine * sideways + (1 - cosine) * cross(axis, sideways);
  }

  SLUICE_INLINE bool turns() const { return sine != 0 || cosine != 1; }
  /// Whether it changes the direction of this axis of space.
  bool tilts(int k) const { return turns() && std::abs(axis[k]) != 1; }
  SLUICE_INLINE Rotation inverse() const { return {axis, -sine, cosine}; }
};

/// A rotation about a point, and then a shift.
struct Placement {
  Rotation rotation;
  Vec3d pivot, shift;

  SLUICE_INLINE Vec3d to_world(const Vec3d& local) const {
    return rotation.turns() ? local + rotation.change_of(local - pivot) + shift : local + shift;
  }

  SLUICE_INLINE Vec3d to_local(const Vec3d& world) const {
    const Vec3d turned = world - shift;
    return rotation.turns() ? turned + rotation.inverse().change_of(turned - pivot) : turned;
  }

  Box to_world(const Box& local) const {
    Box bounds;
    for (int corner = 0; corner < 8; ++corner) bounds.include(to_world(local.corner(corner)));
    return bounds;
  }
};

}  // namespace sluice
