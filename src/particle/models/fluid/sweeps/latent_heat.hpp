#pragma once

#include "particle/models/fluid/laws/enthalpy.hpp"
#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// Of one of the two phases of the run's phase change.
Melting melting_of(const Parameters& parameters, Phase phase);

/// Whatever heats particles changes only their temperatures. This then turns the excess into melt, and sets the
/// enthalpies. At the start, the temperatures alone count.
void settle_latent_heat(const Parameters& parameters, ParticleContainer& particles, const ConditionSettings& conditions,
                        bool is_start);

}  // namespace sluice::sph
