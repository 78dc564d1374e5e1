#pragma once

#include "maxwell/setup/layout.hpp"

namespace sluice::maxwell {

/// The eight places of a component around a point, with their linear weights.
struct Stencil {
  Cell first;
  Vec3<float> upper_share;

  SLUICE_INLINE double share_of(const Cell& corner) const {
    double share = 1;
    for (int axis = 0; axis < 3; ++axis) share *= corner[axis] == 1 ? upper_share[axis] : 1.0 - upper_share[axis];
    return share;
  }
};

inline Stencil stencil_at(const Layout& layout, const Vec3d& position, int component) {
  const Vec3d place = layout.in_cells(position) - 0.5 * stagger_of(component);
  Stencil stencil;
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.is_flat(axis)) continue;
    // What lies half a cell from a metal side is even about it.
    const double count = layout.shape.cells[axis], half = 0.5 * stagger_of(component)[axis];
    const double own = layout.shape.is_periodic[axis] ? std::clamp(place[axis], -half, count - half)
                                                      : std::clamp(place[axis], 0.0, count - 2 * half);
    stencil.first[axis] = static_cast<int>(std::floor(own));
    stencil.upper_share[axis] = static_cast<float>(own - std::floor(own));
  }
  return stencil;
}

}  // namespace sluice::maxwell
