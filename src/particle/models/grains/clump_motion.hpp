#pragma once

#include "particle/models/bodies/body.hpp"

namespace sluice::dem {

/// What kernels need of a ClumpTemplate.
struct ClumpKind {
  rigid::Tensor inertia, per_inertia;  ///< for a mass and a radius of 1
  int first_sphere, sphere_count;
};

/// The same turn as a quaternion's, for several vectors.
struct TurnMatrix {
  Vec3d x, y, z;  ///< where the axes go

  SLUICE_INLINE explicit TurnMatrix(const Quaternion& q) {
    const Vec3d u = 2 * q.u;
    const double xx = u.x * q.u.x, yy = u.y * q.u.y, zz = u.z * q.u.z, xy = u.x * q.u.y, xz = u.x * q.u.z,
                 yz = u.y * q.u.z;
    x = {1 - yy - zz, xy + u.z * q.w, xz - u.y * q.w};
    y = {xy - u.z * q.w, 1 - xx - zz, yz + u.x * q.w};
    z = {xz + u.y * q.w, yz - u.x * q.w, 1 - xx - yy};
  }

  SLUICE_INLINE Vec3d operator*(const Vec3d& v) const { return v.x * x + v.y * y + v.z * z; }
  /// A tensor of the body, applied to a vector in space.
  SLUICE_INLINE Vec3d apply(const rigid::Tensor& tensor, const Vec3d& v) const {
    return *this * (tensor * Vec3d{dot(x, v), dot(y, v), dot(z, v)});
  }
};

/// Angular momentum and torque are per mass and square of the radius.
struct ClumpMotion {
  Vec3d centre, velocity, acceleration, momentum, torque;
  Quaternion orientation;

  SLUICE_INLINE void kick(double time) {
    velocity += time * acceleration;
    momentum += time * torque;
  }

  /// Free flight, by the midpoint rule. A step turns a grain by far less than a degree.
  SLUICE_INLINE void drift(const rigid::Tensor& per_inertia, double time) {
    centre += time * velocity;
    const Quaternion halfway = turned(time / 2 * TurnMatrix(orientation).apply(per_inertia, momentum));
    orientation = turned(time * TurnMatrix(halfway).apply(per_inertia, momentum));
  }

 private:
  SLUICE_INLINE Quaternion turned(const Vec3d& turn) const {
    const double square = dot(turn, turn);
    const Quaternion q = Quaternion{(0.5 - square * (1.0 / 48)) * turn, 1 - square / 8}.after(orientation);
    const double to_unit_length = 1.5 - (dot(q.u, q.u) + q.w * q.w) / 2;
    return {to_unit_length * q.u, to_unit_length * q.w};
  }
};

}  // namespace sluice::dem
