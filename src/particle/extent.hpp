// Where the particles are.
#pragma once

#include "core/geometry/box.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Collective. The box around all particles.
Box find_occupied_box(const ParticleContainer& particles);

/// The axis in which the box is thinnest, and of several the last.
inline Vec3d thinnest_direction(const Box& box) {
  const Vec3d size = box.size();
  return size.z <= size.x && size.z <= size.y ? Vec3d{0, 0, 1} : size.y <= size.x ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0};
}

/// In how many directions the box extends.
inline int dimension_of(const Box& box) {
  const Vec3d size = box.size();
  const double thin = 1e-9 * norm(size);
  return int{size.x > thin} + int{size.y > thin} + int{size.z > thin};
}

}  // namespace sluice
