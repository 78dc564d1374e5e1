// Forces that each particle finds from its own states. They follow the sweep of momentum.
#pragma once

#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// After Boussinesq.
void add_buoyancy(const Parameters& parameters, ParticleContainer& particles, Phase fluid, const Vec3d& gravity,
                  const ForceStage& stage);

/// The weight of a fluid beyond that of the lightest one, in a run that leaves out the hydrostatic pressure of that.
void add_excess_weight(const Parameters& parameters, ParticleContainer& particles, Phase fluid, const Vec3d& gravity,
                       const ForceStage& stage);

/// What the hydrostatic pressure would do to bodies, in a run that leaves it out.
void add_lift_of_bodies(const Parameters& parameters, ParticleContainer& particles, const Vec3d& gravity);

/// The sweeps have given the acceleration of a whole parcel of liquid and grains. Its force acts on the liquid alone,
/// which hands a part on to the grains.
void add_force_of_grains(const Parameters& parameters, ParticleContainer& particles, Phase fluid,
                         const ForceStage& stage);

}  // namespace sluice::sph
