#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/geometry/quaternion.hpp"

namespace sluice::rigid {

/// A symmetric matrix.
struct Tensor {
  Vec3d rows[3];

  SLUICE_INLINE Vec3d operator*(const Vec3d& v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
  SLUICE_INLINE double trace() const { return rows[0].x + rows[1].y + rows[2].z; }

  /// That of the matrix with the trace 1.
  SLUICE_INLINE double relative_determinant() const {
    const double scale = 1 / trace();
    return dot(scale * rows[0], cross(scale * rows[1], scale * rows[2]));
  }

  /// The x with A x = b. It has no threshold, and is scaled so that any units stay in range.
  SLUICE_FUNCTION Vec3d solve(const Vec3d& b) const {
    const double scale = 1 / trace();
    const Vec3d p = scale * rows[0], q = scale * rows[1], r = scale * rows[2];
    return scale / dot(p, cross(q, r)) * Vec3d{dot(cross(q, r), b), dot(cross(r, p), b), dot(cross(p, q), b)};
  }
};

/// The state 'rigid body index' of a particle that has just frozen.
inline constexpr double no_body = -1;

/// Vectors are in space, and the inertia is about the centre of mass in the frame that the body began in.
struct Body {
  double identifier = 0, mass = 0;
  Tensor inertia;
  Vec3d position, velocity, acceleration;
  Quaternion orientation;
  Vec3d spin;
  Vec3d driven_spin_rate;  ///< the angular acceleration without the gyroscopic term
  Vec3d force, torque;

  /// It has melted away, or waits for the first particle to freeze. It is at rest.
  SLUICE_INLINE bool is_empty() const { return mass == 0; }

  SLUICE_INLINE Vec3d inertia_times(const Quaternion& q, const Vec3d& v) const {
    return q.rotate(inertia * q.inverse().rotate(v));
  }
  SLUICE_INLINE Vec3d over_inertia(const Quaternion& q, const Vec3d& v) const {
    return q.rotate(inertia.solve(q.inverse().rotate(v)));
  }

  SLUICE_INLINE Vec3d velocity_at(const Vec3d& offset) const { return velocity + cross(spin, offset); }
  SLUICE_FUNCTION Vec3d angular_momentum() const { return inertia_times(orientation, spin); }
  SLUICE_FUNCTION Vec3d spin_rate() const {
    return driven_spin_rate - over_inertia(orientation, cross(spin, angular_momentum()));
  }

  SLUICE_INLINE void kick(double time) {
    velocity += time * acceleration;
    spin += time * driven_spin_rate;
  }

  /// Free flight. It keeps the angular momentum, and turns with the spin that this gives halfway.
  SLUICE_FUNCTION void drift(double time) {
    constexpr int iterations = 4;
    position += time * velocity;
    const Vec3d momentum = angular_momentum(), gyroscopic = cross(spin, momentum);
    const bool wobbles = gyroscopic.x != 0 || gyroscopic.y != 0 || gyroscopic.z != 0;
    for (int k = 0; wobbles && k < iterations; ++k)
      spin = over_inertia(Quaternion::of_turn(time / 2 * spin).after(orientation), momentum);
    orientation = Quaternion::of_turn(time * spin).after(orientation);
    if (!wobbles) return;
    orientation = orientation.normalised();  // or its length would enter the spin in every step
    spin = over_inertia(orientation, momentum);
  }

  SLUICE_FUNCTION void accelerate(const Vec3d& gravity) {
    acceleration += gravity + 1 / mass * force;
    driven_spin_rate += over_inertia(orientation, torque);
  }
};

/// The tables of a restart.
struct BodyMember {
  std::string_view name;
  std::size_t offset;
  int width;
};

inline constexpr std::array body_members{BodyMember{"identifier", offsetof(Body, identifier), 1},
                                         BodyMember{"mass", offsetof(Body, mass), 1},
                                         BodyMember{"inertia", offsetof(Body, inertia), 9},
                                         BodyMember{"position", offsetof(Body, position), 3},
                                         BodyMember{"velocity", offsetof(Body, velocity), 3},
                                         BodyMember{"acceleration", offsetof(Body, acceleration), 3},
                                         BodyMember{"orientation", offsetof(Body, orientation), 4},
                                         BodyMember{"angular velocity", offsetof(Body, spin), 3},
                                         BodyMember{"driven angular acceleration", offsetof(Body, driven_spin_rate), 3},
                                         BodyMember{"force", offsetof(Body, force), 3},
                                         BodyMember{"torque", offsetof(Body, torque), 3}};

}  // namespace sluice::rigid
