#pragma once

#include "core/vec3.hpp"

namespace sluice {

/// What the contacts of a sphere add up to, for probes.
struct ContactSums {
  static constexpr int width = 8;

  double stress[6];  ///< times the volume: xx, yy, zz, xy, xz and yz, with tension positive
  double contacts;
  double grains;  ///< the share of a grain that the sphere is

  /// A force on the grain, at a lever from its centre.
  SLUICE_INLINE void add(const Vec3d& lever, const Vec3d& force) {
    for (int axis = 0; axis < 3; ++axis) stress[axis] += lever[axis] * force[axis];
    stress[3] += (lever.x * force.y + lever.y * force.x) / 2;
    stress[4] += (lever.x * force.z + lever.z * force.x) / 2;
    stress[5] += (lever.y * force.z + lever.z * force.y) / 2;
  }
};

}  // namespace sluice
