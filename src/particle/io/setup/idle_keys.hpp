#pragma once

#include "particle/engine/matter.hpp"

namespace sluice {

/// Warns of keys and sections that are valid, but have no effect beside the others.
void warn_of_idle_keys(const ParticleInput& input, const MatterProperties& matter, const ParticleContainer& states);

}  // namespace sluice
