#pragma once

#include "core/function/function.hpp"
#include "particle/models/fluid/setup/starting_particles.hpp"

namespace sluice::sph {

/// Estimates how fast the fluid will flow from what drives it, and finds whether it has a free surface. The kernel and
/// the supports must be chosen, and the end of the run. Its speeds are zero if nothing drives the fluid.
Flow survey_flow(const Input& input, const Functions& functions, const StartingParticles& start);

}  // namespace sluice::sph
