#pragma once

// A continuation takes its particles from the restart, so the parts of the input that made them can no longer act.
// The restart keeps those parts as numbers, and an input that changes them is refused.

#include "particle/input/input.hpp"
#include "particle/io/setup/restart.hpp"

namespace sluice {

Fingerprints take_fingerprints(const ParticleInput& input, const Matter& matter);

/// Fails at the first part of the input that is not as it was. An input may leave its particles out.
void check_fingerprints(const Restart& restart, const Fingerprints& then, const ParticleInput& input,
                        const Matter& matter);

}  // namespace sluice
