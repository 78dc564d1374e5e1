#pragma once

#include "particle/container.hpp"
#include "particle/stepping/settings.hpp"

namespace sluice {

/// Throws a RunError if this rank's share of so many particles cannot fit in memory, even without neighbour lists.
/// The container must have its states declared.
void check_particles_fit(double count, const ParticleContainer& particles, const DynamicSettings& dynamic);

}  // namespace sluice
