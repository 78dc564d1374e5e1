#pragma once

#include "particle/sph/model.hpp"
#include "particle/stepping/interaction.hpp"

namespace sluice {

/// What probes and pictures see of a run between two steps.
struct Scene {
  const ParticleInput& input;
  ParticleContainer& particles;
  const Domain& domain;
  const sph::Model* sph;     ///< null without SPH
  Interaction* interaction;  ///< null if there is none
  Vec3d gravity;
};

}  // namespace sluice
