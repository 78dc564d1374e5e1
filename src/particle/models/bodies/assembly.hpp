#pragma once

#include "core/function/function.hpp"
#include "particle/engine/matter.hpp"
#include "particle/models/bodies/body.hpp"

namespace sluice::rigid {

/// Collective. Finds the bodies from the colours of their particles, with mass, inertia and initial fields, and gives
/// the particles their offsets. It sums in the order of the identifiers, on the host.
std::vector<Body> assemble_bodies(ParticleContainer& particles, const ParticleInput& input,
                                  const MatterProperties& matter, const Functions& functions);

}  // namespace sluice::rigid
