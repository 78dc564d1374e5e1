#pragma once

#include "particle/engine/matter.hpp"
#include "particle/walls/mesh.hpp"

namespace sluice {

/// The identifier of the body that a BODY probe follows.
int body_of(const ProbeSettings& probe, const ParticleInput& input);

/// Holds a probe against the rest of its set's input. `states` are those of the set, and `walls` may be null.
void check_probe(const ProbeSettings& probe, const ParticleInput& input, const MatterProperties& matter,
                 const wall::Mesh* walls, const ParticleContainer& states);

}  // namespace sluice
