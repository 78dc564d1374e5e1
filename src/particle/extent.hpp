// Where the particles are.
#pragma once

#include "core/geometry/box.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Collective. The box around all particles.
Box find_occupied_box(const ParticleContainer& particles);

/// 1 for so many axes in which the box is thinnest, and of equal ones the later; else 0.
inline Vec3d thinnest_directions(const Box& box, int count) {
  const Vec3d size = box.size();
  Vec3d chosen;
  for (int axis = 0; axis < 3; ++axis) {
    int thinner = 0;
    for (int other = 0; other < 3; ++other)
      thinner += size[other] < size[axis] || (size[other] == size[axis] && other > axis) ? 1 : 0;
    chosen[axis] = thinner < count ? 1 : 0;
  }
  return chosen;
}

/// In how many directions the box extends.
inline int dimension_of(const Box& box) {
  const Vec3d size = box.size();
  const double thin = 1e-9 * norm(size);
  return int{size.x > thin} + int{size.y > thin} + int{size.z > thin};
}

}  // namespace sluice
