#pragma once

#include "particle/input/extents.hpp"

namespace sluice {

/// Refuses the walls whose MOTION jumps, so that they would land in a fluid or beyond it.
void check_continuous_motion(const ParticleInput& input, double spacing, const Functions& functions,
                             Mistakes& mistakes);

}  // namespace sluice
