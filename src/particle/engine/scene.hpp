#pragma once

#include "particle/engine/particle_set.hpp"

namespace sluice {

/// What output, probes and pictures see of a set between two steps.
struct Scene {
  explicit Scene(ParticleSet& source)
      : set(source),
        input(source.input()),
        particles(source.particles()),
        domain(source.domain()),
        matter(source.models().properties()),
        walls(source.walls()) {}

  ParticleSet& set;
  const ParticleInput& input;
  ParticleContainer& particles;
  const Domain& domain;
  const MatterProperties& matter;
  wall::Walls* walls;  ///< null without mesh walls

  std::vector<wall::ContactSet*> wall_contacts() const { return set.models().wall_contacts(); }
};

}  // namespace sluice
