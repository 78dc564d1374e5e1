#pragma once

#include "core/function/function.hpp"
#include "particle/setup/input.hpp"

namespace sluice {

/// Estimates how fast the fluid will flow from what drives it, and finds whether it has a free surface. The kernel and
/// the supports must be chosen, and the end of the run. Its speeds are zero if nothing drives the fluid.
sph::Flow survey_flow(const ParticleInput& input, const Functions& functions);

}  // namespace sluice
