#pragma once

namespace sluice::wall {

/// MAT_ParticleWallDEM. A value that is not above zero switches its effect off.
struct Material {
  double friction = -1, rolling_friction = -1, surface_energy = -1;
  bool is_given = false;
  int place = -1;  ///< in MATERIALS
};

}  // namespace sluice::wall
