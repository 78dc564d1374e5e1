#pragma once

#include "particle/setup/physics.hpp"
#include "particle/stepping/interaction.hpp"

namespace sluice {

namespace rigid {
class Bodies;
}

/// What output, probes and pictures see of a run between two steps.
struct Scene {
  const ParticleInput& input;
  ParticleContainer& particles;
  const Domain& domain;
  const sph::Model* sph;     ///< null without SPH
  Interaction* interaction;  ///< null if there is none
  Vec3d gravity;
  const Physics& physics;
  const wall::Walls* walls;                           ///< null without mesh walls
  const rigid::Bodies* bodies;                        ///< null unless bodies move
  const DualArray<double>* streamed_forces_on_walls;  ///< null unless the states stay on the host

  std::vector<wall::ContactSet*> wall_contacts() const {
    return interaction != nullptr ? interaction->wall_contacts() : std::vector<wall::ContactSet*>();
  }
};

}  // namespace sluice
