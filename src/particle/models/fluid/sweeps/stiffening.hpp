#pragma once

#include "core/output/cadence.hpp"
#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// Collective. Raises a speed of sound that sluice chose if the flow has outrun it, and returns whether it did.
/// The particles keep their pressure. `fastest` is the largest speed of any particle.
bool stiffen_if_outrun(Parameters& parameters, ParticleContainer& particles, double fastest, const Moment& now);

/// The same for a pressure that is known to come.
bool stiffen_for(Parameters& parameters, ParticleContainer& particles, double pressure);

}  // namespace sluice::sph
