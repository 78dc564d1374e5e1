#pragma once

#include "solid/structure/structure.hpp"

namespace sluice::solid {

struct Mode {
  double frequency;      ///< negative if the solid is unstable in it
  Vec3d effective_mass;  ///< for a shaking along each axis
  Vectors shape;         ///< of unit modal mass
};

/// Collective. The lowest, of small vibrations about the present state, which stays as it is.
std::vector<Mode> find_modes(Structure& structure, double time);

}  // namespace sluice::solid
