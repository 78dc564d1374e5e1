#pragma once

// A continuation takes its particles from the restart, so the parts of the input that made them can no longer act.
// The restart keeps those parts as numbers, and an input that changes them is refused.

#include "particle/restart.hpp"
#include "particle/setup/input.hpp"
#include "particle/setup/physics.hpp"

namespace sluice {

Fingerprints take_fingerprints(const ParticleInput& input, const Physics& physics);

/// Fails at the first part of the input that is not as it was. An input may leave its particles out.
void check_fingerprints(const Restart& restart, const Fingerprints& then, const ParticleInput& input,
                        const Physics& physics);

}  // namespace sluice
