// The clumps of a rank between two list builds, as kernels see them.
//
// The spheres of a clump lie in different cells, and so far apart in memory. A thread that wrote to all of them would
// fill only parts of cache lines. So a clump writes only to its own records, and each sphere fetches from those.
#pragma once

#include "core/simd/pack.hpp"
#include "particle/models/grains/clump_motion.hpp"

namespace sluice::dem {

struct Clump {
  ClumpMotion motion;
  double mass, radius;
  int kind;

  static SLUICE_INLINE Clump at_rest(int kind, const Vec3d& centre, const Quaternion& orientation, double mass,
                                     double radius) {
    return {{centre, {}, {}, {}, {}, orientation}, mass, radius, kind};
  }
};

/// Of an owned sphere.
struct alignas(8) ClumpLink {
  int clump, offset;
};

struct ClumpTable {
  /// Each is a record of a vector and, where a name follows 'and', a number.
  enum Column : std::uint8_t {
    CentreAndRadius,
    VelocityAndMass,
    Orientation,
    MomentumAndKind,
    Acceleration,
    Torque,
    SpinAndRadius,
    SpinRateAndHeating,  ///< the heat flow per mass
    ColumnCount
  };

  Quad<double>* records = nullptr;
  long count = 0;
  /// The records of each clump's spheres, in the order of its template. That of a sphere which has left is negative.
  const int *members = nullptr, *starts = nullptr;
  const ClumpLink* links = nullptr;
  const ClumpKind* kinds = nullptr;
  const Vec3d* offsets = nullptr;  ///< of the spheres of all kinds

  SLUICE_INLINE Quad<double> get(Column column, int clump) const { return records[column * count + clump]; }
  SLUICE_INLINE void set(Column column, int clump, const Vec3d& v, double w = 0) const {
    records[column * count + clump] = {v.x, v.y, v.z, w};
  }

  SLUICE_INLINE Quaternion orientation(int clump) const {
    const Quad<double> q = get(Orientation, clump);
    return {q.xyz(), q.w};
  }

  SLUICE_INLINE Clump get(int clump) const {
    const Quad<double> centre = get(CentreAndRadius, clump), velocity = get(VelocityAndMass, clump),
                       momentum = get(MomentumAndKind, clump);
    return {{centre.xyz(), velocity.xyz(), get(Acceleration, clump).xyz(), momentum.xyz(), get(Torque, clump).xyz(),
             orientation(clump)},
            velocity.w,
            centre.w,
            static_cast<int>(momentum.w)};
  }

  SLUICE_INLINE void set_place(int number, const Clump& clump) const {
    set(CentreAndRadius, number, clump.motion.centre, clump.radius);
    set(Orientation, number, clump.motion.orientation.u, clump.motion.orientation.w);
  }

  /// Returns the spin.
  SLUICE_INLINE Vec3d set_velocities(int number, const Clump& clump) const {
    const Vec3d spin = TurnMatrix(clump.motion.orientation).apply(kinds[clump.kind].per_inertia, clump.motion.momentum);
    set(VelocityAndMass, number, clump.motion.velocity, clump.mass);
    set(MomentumAndKind, number, clump.motion.momentum, clump.kind);
    set(SpinAndRadius, number, spin, clump.radius);
    return spin;
  }

  SLUICE_INLINE void set_loads(int number, const Clump& clump) const {
    set(Acceleration, number, clump.motion.acceleration);
    set(Torque, number, clump.motion.torque);
  }

  /// From the centre of its clump to that of a sphere.
  SLUICE_INLINE Vec3d lever(const ClumpLink& link, double radius) const {
    return radius * (TurnMatrix(orientation(link.clump)) * offsets[link.offset]);
  }

  struct SphereMotion {
    Vec3d lever, velocity, spin;
    double clump_mass;
  };

  SLUICE_INLINE SphereMotion motion_of(const ClumpLink& link) const {
    const Quad<double> velocity = get(VelocityAndMass, link.clump), spin = get(SpinAndRadius, link.clump);
    const Vec3d arm = lever(link, spin.w);
    return {arm, velocity.xyz() + cross(spin.xyz(), arm), spin.xyz(), velocity.w};
  }
};

}  // namespace sluice::dem
