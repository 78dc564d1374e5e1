#pragma once

#include "core/vec3.hpp"

namespace sluice {

struct Quaternion {
  Vec3d u;
  double w = 1;

  /// The turn about a vector by its length.
  static SLUICE_FUNCTION Quaternion of_turn(const Vec3d& turn) {
    const double angle = norm(turn);
    return angle > 0 ? Quaternion{std::sin(angle / 2) * unit_vector(turn), std::cos(angle / 2)} : Quaternion{};
  }

  SLUICE_INLINE Quaternion after(const Quaternion& first) const {
    return {w * first.u + first.w * u + cross(u, first.u), w * first.w - dot(u, first.u)};
  }
  SLUICE_INLINE Quaternion inverse() const { return {-1 * u, w}; }
  SLUICE_INLINE Vec3d rotate(const Vec3d& v) const { return after({v, 0}).after(inverse()).u; }
  SLUICE_INLINE Quaternion normalised() const {
    const double factor = 1 / std::sqrt(dot(u, u) + w * w);
    return {factor * u, factor * w};
  }
};

}  // namespace sluice
